import type { Variables } from "./engine-comparison";

export const FILES = {
  "data/a.txt": "one\r\ntwo\n",
  "data/.hidden.txt": "",
  "data/b.json": '{"a": 1}',
  "data/deep/c.txt": "c",
  "data/deep/er/d.yaml": "d",
  "list.tftpl": "%{ for name in names ~}\n  - ${upper(name)} $${x}\n%{ endfor ~}\n",
  "lone.tftpl": "${names}",
};

export const VARIABLES: Variables = {
  text: ["string", '"orders"'],
  count_text: ["string", "3"],
  template: ["string", '"DLQ-$${name}"'],
  none: ["string", "null"],
  size: ["number", '"4"'],
  flag: ["bool", '"true"'],
  names: ["list(string)", '["b", "a", 1]'],
  no_names: ["list(string)", "null"],
  unique: ["set(string)", '["b", "a", "b"]'],
  sizes: ["map(number)", '{ b = 2, a = "1" }'],
  mixed: ["list(any)", '[1, "a"]'],
  pair: ["tuple([string, number])", '[1, "2"]'],
  topics: [
    'map(object({ type = optional(string, "NORMAL"), note = optional(string), retry = optional(object({ times = optional(number, 16) }), {}) }))',
    '{ a = {}, b = { type = null, retry = { times = "3" }, extra = 1 }, c = { type = "FIFO", retry = null } }',
  ],
  no_topics: ["list(object({ name = string, tags = optional(map(string), {}) }))", "[]"],
  loose: ["map(object({ value = any }))", '{ a = { value = 1 }, b = { value = "x" } }'],
  policies: [
    "set(object({ name = string, times = number }))",
    '[{ name = "b", times = 9 }, { name = "b", times = 10 }, { name = "a", times = 1 }]',
  ],
};

/** Expressions, apart by " ;; " or on lines of their own. In this file, `#{` stands for `${`. */
const list = (text: TemplateStringsArray) =>
  text.raw
    .join("")
    .replaceAll("#{", "${")
    .trim()
    .split(/\n| ;; /);

const HEREDOCS = [
  "<<E\n  a\n b ${1}\nE",
  "<<-E\n    a\n\n      b ${1}\n    E",
  "<<-E\n  a\n${1}\n  E",
  "<<-E\n  %{ for x in [1, 2] ~}\n    ${x}\n  %{ endfor ~}\n  E",
  "<<-E\n  a\n  %{~ if true }\n  b\n  %{~ endif }\n  E",
  '<<E\n\\n "quoted" $${a} %%{b} $ % $$ EE\n E2\nE',
  "<<E\r\n a\r\nE\r",
  "<<E\nE",
  "<<E\n${<<F\ninner\nF\n}outer\nE",
  "<<-E\n\ta\n\t\tb\n   \n\tE",
  "<<E\n${1}E\nE",
  "{\n  a = 1 # one\n  b = [\n1, // two\n2,\n]\n\n  c = (1 +\n 2), d = 4 /* four */\n}",
  "{\n  for k, v in var.sizes :\n  k => v\n  if v > 1\n}",
];

/** Each of these has a known value, or is an error. */
export const KNOWN = [
  ...HEREDOCS,
  ...Object.keys(VARIABLES).map((name) => `var.${name}`),
  ...list`
1 + 2 * 3 - 4 / 2 % 3 ;; 10 - 2 - 3 ;; -2 * -3 ;; !true || true && false ;; 1 < 2 == true ;; "2" + 3 ;; "a" + 1 ;; null + 1
0.1 + 0.2 ;; 0.1 + 0.2 == 0.3 ;; 1 / 3 ;; 2 / 3 * 3 ;; ceil(0.1 * 30) ;; floor(100 * 0.29) ;; 1e3 ;; 1.50 ;; 1.5e-7 ;; 007 ;; 0 / 0
9007199254740993 + 2 ;; 123456789012345678901234567890 * 10 ;; -7 % 3 ;; 7.5 % 2 ;; 5 % 0 ;; -0 ;; 0 * -1 ;; -6 % 3 ;; 1e40
length("a") / length("abc") ;; 1 == "1" ;; [1] == [1] ;; [] == tolist([]) ;; var.names == ["b", "a", "1"] ;; { a = 1 } == { a = 1 } ;; null == var.none
"true" && true ;; "1" && true ;; "True" && true ;; 1 && true ;; var.none != null && length(var.none) > 0 ;; true || [][0] ;; [][0] || true ;; false || [][0]
true ? 1 : "a" ;; false ? 1 : true ;; true ? [1] : ["a", "b"] ;; true ? [] : ["a"] ;; true ? {} : { a = 1 } ;; true ? null : "a" ;; "true" ? 1 : 2 ;; null ? 1 : 2
true ? { a = 1 } : { a = "x" } ;; true ? { a = 1 } : { b = "x" } ;; true ? ["b", "a", "b"] : var.unique ;; true ? var.unique : var.names ;; true ? 1 : [][0] ;; true ? 1 : (null ? "b" : 0) ;; true ? 1 : "a#{[][0]}"
true ? { a = 1, b = [] } : {} ;; true ? [1, null] : [] ;; false ? 1 : false ? 2 : 3 ;; true ? var.topics : {} ;; false ? var.topics : {} ;; true ? [{ a = 1 }, { b = 2 }] : []
"a#{1}b#{true}" ;; "#{1}" ;; "#{""}#{1}" ;; "#{[1]}" ;; "a#{[1]}" ;; "a#{null}" ;; "$#{a} %%{b} $ % $$ %%" ;; "$$#{1}" ;; "\n\t\"\\\u00e9\U0001F600" ;; "e\u0301" == "\u00e9"
"a #{~ "b" ~} c" ;; "%{ if true }a%{ else }b%{ endif }" ;; "%{ if false }a%{ endif }" ;; "%{ if true }#{1}%{ endif }" ;; "%{ for i, x in var.names ~} #{i}=#{x}, %{~ endfor }" ;; "#{"a#{"b"}"}"
[for x in var.unique : x] ;; [for k, v in var.unique : k] ;; [for k, v in { b = 1, a = 2, "10" = 3, "9" = 4 } : k] ;; { for x in var.names : x => 1 if x != "a" } ;; { for x in [1, 1] : x => x }
{ for x in [1, 2, 1] : x => x... } ;; [for x in null : x] ;; [for x in "a" : x] ;; [for x in [1] : [for x in [x, 2] : x]] ;; [for p in var.policies : p.times] ;; { for x in [null] : x => 1 }
{ a = 1, a = 2 } ;; { (var.text) = 1, "b#{1}" : 2, 3 = 4, null = 5, true = 6, if = 7 } ;; { a-b = 1 }.a-b ;; { 名前 = 1 }.名前 ;; { __proto__ = 1 } ;; {}.constructor
var.names[0] ;; var.names["1"] ;; var.names.1 ;; var.names[3] ;; var.names[-1] ;; var.names[0.5] ;; var.unique[0] ;; var.sizes.a ;; var.sizes["c"] ;; { "1" = 2 }[1] ;; var.none.a ;; "a"[0]
var.policies[*].name ;; var.no_topics[*].name ;; var.none[*] ;; var.no_names[*] ;; var.text[*] ;; [{ a = [1, 2] }, { a = [3] }][*].a[0] ;; [{ a = [1, 2] }, { a = [3] }].*.a[0] ;; [[{ a = 1 }]][*][*].a ;; var.sizes[*].a
max([1, 3]...) ;; max(5, toset([1])...) ;; max(1...) ;; merge([{ a = 1 }, { b = 2 }]...) ;; upper() ;; upper("a", "b") ;; upper(null)
try([][0], var.none.a, 3) ;; try([][0]) ;; try(null, 1) ;; can([][0]) ;; can(1) ;; sensitive("a") ;; nonsensitive(sensitive([1]))
tostring(1.0) ;; tostring(null) ;; tostring([]) ;; tonumber("1e2") ;; tonumber(".5") ;; tonumber("+5.") ;; tonumber(" 1") ;; tonumber("") ;; tonumber("0x10") ;; tonumber(true) ;; tobool("false") ;; tobool("yes") ;; tobool(1)
tolist([1, "a", true]) ;; tolist([1, true]) ;; tolist([]) ;; tolist([null, 1]) ;; tolist(var.unique) ;; toset([10, 9, 1]) ;; toset(["b", "B", "10", "9", "é", "😀", "\uFFFD"]) ;; toset([true, false, null]) ;; toset([[10], [9]]) ;; toset([{ a = "b c" }, { a = "b" }])
tomap({ a = 1, b = "x" }) ;; tomap({ a = [1], b = [] }) ;; tomap({ a = 1, b = [] }) ;; tomap({}) ;; tomap([]) ;; tolist([{ a = 1 }, { b = "x" }]) ;; tolist([null, [1]]) ;; tomap({ a = null, b = [1] }) ;; tomap({ a = null, b = { c = 1 }, d = { c = "x" } }) ;; toset([null, { a = 1 }]) ;; tolist([{ a = null }, { a = [1] }]) ;; tolist([{ a = null }, { a = 1 }]) ;; true ? [{ a = null }, { a = { b = 1 } }] : [] ;; true ? { a = null } : { a = [1] } ;; true ? { a = { b = null, c = [1] } } : {} ;; true ? [null, { a = 1 }] : [] ;; true ? { a = null, b = { c = 1 } } : {} ;; contains([1], null)
chomp("a\r\n\n") ;; endswith("ab", "b") ;; startswith("ab", "") ;; strcontains("ab", "c") ;; indent(2, "a\nb\n") ;; lower("ÀΣ") ;; upper("é-a") ;; title("hello wor_ld x-y 1a é") ;; strrev("ab👨‍👩‍👧")
join("-", ["a", 1], ["b"]) ;; join("-", var.unique) ;; join("-", [null]) ;; join("-", []) ;; split(",", "") ;; split("", "a😀") ;; split(",", "a,,b") ;; split("", "")
substr("hello", 1, 2) ;; substr("hello", -3, -1) ;; substr("hello", 9, 1) ;; substr("hello", -9, 2) ;; substr("hello", -2, 0) ;; substr("👨‍👩‍👧ab", 1, 1) ;; substr("a", 0.5, 1)
trim("?!a?b!", "!?") ;; trim("aa", "a") ;; trimprefix("aab", "a") ;; trimsuffix("abb", "b") ;; trimsuffix("a", "") ;; trimspace(" \t a \n\u0085") ;; trimspace("\uFEFFa")
replace("a.b.c", ".", "$0") ;; replace("ab", "", "-") ;; replace("", "", "-") ;; replace("a/b", "/", "-") ;; replace("a1b22", "/(\\d+)/", "<$1|$#{1}x|$1x|$$|$>") ;; replace("baac", "/a*/", "-") ;; replace("ab", "/(?P<n>a)/", "$n$n") ;; replace("😀b", "//", "-") ;; replace("aa", "/^a/", "b")
regex("\\d+", "a12") ;; regex("(a)(x)?", "a") ;; regex("(?P<k>\\w+)=(?P<v>\\w+)", "a=b") ;; regex("x", "a") ;; regex("(?=a)", "a") ;; regex("(?i)[[:alpha:]]\\pL", "1Aé") ;; regexall("[a-z]", "a1b") ;; regexall("(a)(b)", "") ;; regexall("a*", "baa") ;; can(regex("^(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"))
format("%s-%03d|%5s|%-5s|%.2s|%05s", "a", 7, "b", "c", "def", "g") ;; format("%v %v %v %v %#v", 1.5, true, [1], null, "a") ;; format("%q %t %%", "<\"", "true") ;; format("%[2]s %[1]s %s", "a", "b") ;; format("%d", 1.5) ;; format("%s", "a", "b") ;; format("%s") ;; format("%s", null) ;; format("%z", 1) ;; format("%", 1)
format("%.2f %f %8.1f %.0f %.0f %+d % d %x %X %o %b %-4d| %04d %.1f", 1.005, 2, -3.25, 0.5, 1.5, 1, 1, 255, 255, 8, 5, 1, -5, -0.01) ;; format("%s %d", 1.50, "12") ;; format("%v", 999999)
formatlist("%s-%s", ["a", "b"], "x") ;; formatlist("%s", []) ;; formatlist("%s%s", [1], [1, 2]) ;; formatlist("%s", "a") ;; formatlist("%s", var.unique)
abs(-1.5) ;; abs(0) ;; ceil(-1.5) ;; ceil(-0.5) ;; floor(-1.5) ;; floor(2) ;; log(16, 2) ;; max(1, "3") ;; min(1.5, 2) ;; max() ;; parseint("-fF", 16) ;; parseint("zZ", 62) ;; parseint("12", 2) ;; parseint(1, 10) ;; pow(2, 10) ;; signum(-3) ;; sum([1, "2", 0.5]) ;; sum([])
range(3) ;; range(-2) ;; range(1, 4) ;; range(0, 1, 0.25) ;; range(5, 0, -2) ;; range(1, 0, 1) ;; length(range(1024)) ;; range(1025) ;; range(0, 1, 0) ;; range(0, 1, 0.1)
alltrue([]) ;; alltrue([true, "true"]) ;; alltrue([null]) ;; anytrue([null, true]) ;; anytrue([]) ;; chunklist([1, 2, 3], 2) ;; chunklist([1], 0) ;; chunklist([], 1)
coalesce("", null, "a") ;; coalesce(1, "a") ;; coalesce(null, "") ;; coalesce(null, [1]) ;; coalesce(var.none, 1) ;; coalesce(0, 1) ;; coalesce(1, false, null) ;; coalesce([], var.names, null) ;; formatlist(null, []) ;; coalesce([], ["a"]) ;; coalescelist([], [1]) ;; coalescelist([], []) ;; coalescelist(var.no_names, [1]) ;; compact(["", null, "a", 1])
concat([1], ["a"]) ;; concat(var.names, tolist([1])) ;; concat(var.names, [1]) ;; concat(var.unique, []) ;; contains(["1"], 1) ;; contains(var.unique, "a") ;; contains([[1]], [1]) ;; contains(var.sizes, "a") ;; distinct([1, "1", 2]) ;; distinct([])
element([1, "a"], 3) ;; element([1, 2], -1) ;; element([], 0) ;; element(var.unique, 0) ;; flatten([[1, [2]], var.unique, { a = [] }, var.none]) ;; flatten([]) ;; index(["a", "b"], "b") ;; index([1], "1")
length("a👨‍👩‍👧\r\n") ;; length(var.sizes) ;; length({ a = 1 }) ;; length(1) ;; length(null) ;; matchkeys(["a", "b"], [1, 2], ["2"]) ;; one([]) ;; one([1]) ;; one([1, 2]) ;; one(var.no_topics) ;; one(toset(["a", "a"]))
reverse([1, "a"]) ;; reverse(var.unique) ;; slice([1, "a", 2], 1, 2) ;; slice(var.names, 0, 0) ;; slice([1], 0, 2) ;; sort([10, 9, "a", "B"]) ;; sort([null])
keys({ b = 1, a = 2 }) ;; keys(var.sizes) ;; values({ b = 1, a = "x" }) ;; values(var.sizes) ;; lookup(var.sizes, "c", "5") ;; lookup(var.sizes, "a", "x") ;; lookup({ a = null }, "a", 1) ;; lookup({ a = 1 }, "b") ;; lookup({ a = 1 }, "b", null) ;; lookup(var.sizes, "c", null)
merge() ;; merge(var.sizes, var.sizes) ;; merge(var.sizes, { c = "x" }) ;; merge(null, { a = 1 }) ;; merge(var.sizes, null) ;; merge([1]) ;; transpose({ a = ["x", "y"], b = ["x"] }) ;; zipmap(["a", "a", 1], [1, "b", 3]) ;; zipmap(var.names, var.names) ;; zipmap(["a"], [])
setunion([1], ["a"], []) ;; setintersection([1, 2], ["2"]) ;; setsubtract(var.unique, ["a"]) ;; setsubtract([], []) ;; setproduct(["b", "a"], [1, "x"]) ;; setproduct(var.unique, [10, 9]) ;; setproduct([], [1]) ;; setproduct([1])
jsonencode({ b = "<é>&\u2028\u0008\u007f", a = [1.0, null], "10" = 1, "9" = toset([2, 1]) }) ;; jsondecode("{\"a\": [12345678901234567890.5, null, \"\\u00e9\"]}") ;; jsondecode("{") ;; jsondecode("1 2") ;; jsondecode("{}{}") ;; jsondecode(" \"a\" ") ;; jsondecode("[1,]") ;; jsondecode("")
yamldecode("a: [yes, No, on, y, '1', 1.50, 010, 0x1F, 0o17, ~, 1e3, 1.2.3, 12:30, x y]\n1: |\n  text\nn:\n") ;; yamldecode("base: &b {x: 1, z: 1}\nother:\n  z: 3\n  <<: *b\n  x: 2\n") ;; yamldecode("a: 1\na: 2") ;; yamldecode("a\n---\nb") ;; yamldecode("- *a") ;; yamldecode("made: 2001-01-01\nname: a").name ;; yamldecode("\uFEFFa: 1\r\nb: [x]\r\n")
yamlencode({ b = [1, { c = "d e", f = [] }, [true, null]], a = { x = {}, "é" = "\"\\" } }) ;; yamlencode("a") ;; yamlencode(1) ;; yamlencode(null) ;; yamlencode([])
csvdecode("a,b\r\n1,\"x,\"\"y\"\n\n2, z") ;; csvdecode("a") ;; csvdecode("") ;; csvdecode("a,a\n1,2") ;; csvdecode("a,b\n1") ;; csvdecode("a\nx\"y")
base64encode("é") ;; base64decode("w6\nk=") ;; base64decode("w6k") ;; base64decode("/w==") ;; urlencode("a b+c/é~*'()!_.-") ;; md5("é") ;; sha1("") ;; sha256("a") ;; sha512("a") ;; base64sha256("a") ;; base64sha512("a")
textencodebase64("é😀", "UTF-16LE") ;; textdecodebase64("6QA=", "UTF-16LE") ;; textdecodebase64("w6k=", "UTF-8") ;; textdecodebase64("6Q==", "UTF-16LE")
file("data/a.txt") ;; file("missing") ;; file("data") ;; filebase64("data/a.txt") ;; fileexists("data/a.txt") ;; fileexists("missing") ;; fileexists("data")
fileset("data", "*.txt") ;; fileset("data", "**") ;; fileset(".", "data/**/*.txt") ;; fileset("data", "*.{txt,json}") ;; fileset("data", "[ab].????") ;; fileset("missing", "*") ;; fileset("data/", "./deep/c.txt") ;; fileset("data", "*/*")
templatefile("list.tftpl", { names = ["a", "b"] }) ;; templatefile("lone.tftpl", { names = [1] }) ;; templatefile("list.tftpl", {}) ;; templatestring(var.template, { name = 1 }) ;; templatestring(var.template, {})
basename("a/b.txt") ;; basename("a/b/") ;; basename("") ;; basename("/") ;; dirname("a/b/c") ;; dirname("a") ;; dirname("/a") ;; dirname("a/../b//c/")
`,
];

/** Terraform has a value for each of these, and we give unknown. */
export const UNKNOWN = list`
upper("ß") ;; pow(2, 0.5) ;; log(10, 3) ;; format("%e", 1) ;; format("%v", 1000000) ;; 1e2000 > 1 ;; 1 / 0 > 1 ;; cidrsubnet("10.0.0.0/8", 8, 1)
yamldecode("2001-01-01") ;; yamldecode("!!str 1") ;; yamlencode("a\nb")
`;
