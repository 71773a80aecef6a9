import { seeded } from "../../support/random";

/** In a pattern, a capital letter between angle brackets stands for an expression of that kind. */
const LEAVES: Record<string, string[]> = {
  S: [
    '""',
    '"a"',
    '"b"',
    '"DLQ-a_b"',
    '"1"',
    '"10"',
    '"2.50"',
    '"true"',
    '" x,y "',
    '"é<😀"',
    "var.text",
    "var.count_text",
    "var.none",
  ],
  N: ["0", "1", "2", "3", "-1", "10", "0.1", "2.5", "1e20", "var.size"],
  I: ["0", "1", "2", "-1"],
  B: ["true", "false", "var.flag"],
  L: [
    "[]",
    '["a"]',
    '["b", "a", "b"]',
    "[10, 9]",
    "var.names",
    "var.unique",
    "var.pair",
    "var.policies",
    "var.no_names",
    "var.no_topics",
  ],
  M: ["{}", "{ a = 1 }", '{ b = "x", a = true }', "var.sizes", "var.topics", "var.loose"],
};

const PATTERNS: Record<string, string> = {
  S: `"p\${<S>}-\${<N>}" ;; "%{ if <B> }\${<S>} %{~ else } n %{ endif }" ;; "%{ for k, v in <L> ~} \${k}:\${v}%{ endfor }" ;; upper(<S>) ;; title(<S>) ;; trimspace(<S>) ;; join(<S>, <L>) ;; substr(<S>, <I>, <I>) ;; replace(<S>, <S>, <S>) ;; replace(<S>, "/[a-z]?/", <S>) ;; format("%s|%03d", <S>, <N>) ;; format("%v %4.1f", <A>, <N>) ;; jsonencode(<A>) ;; yamlencode(<A>) ;; tostring(<A>) ;; trim(<S>, <S>) ;; trimprefix(<S>, <S>) ;; urlencode(<S>) ;; strrev(<S>) ;; coalesce(<S>, <S>) ;; (<B> ? <S> : <N>) ;; base64decode(base64encode(<S>))`,
  N: `(<N> + <N>) ;; (<N> - <N> * <N>) ;; (<N> / <N>) ;; (<N> % <N>) ;; (-<N>) ;; length(<L>) ;; length(<S>) ;; length(<M>) ;; ceil(<N>) ;; floor(<N>) ;; abs(<N>) ;; max(<N>, <N>) ;; min(<L>...) ;; sum([<N>, <N>]) ;; tonumber(<S>) ;; index(<L>, <A>) ;; pow(<N>, <I>) ;; signum(<N>) ;; (<B> ? <N> : <N>)`,
  B: `(<A> == <A>) ;; (<L> != <L>) ;; (<N> < <N>) ;; (<N> >= <N>) ;; (<B> && <B>) ;; (<B> || <B> && <B>) ;; !<B> ;; contains(<L>, <A>) ;; can(<A>) ;; alltrue([<B>, <B>]) ;; anytrue(<L>) ;; startswith(<S>, <S>) ;; (<A> == null)`,
  L: `[<A>, <A>] ;; [<S>, <N>] ;; [<M>, <M>] ;; [for k, v in <L> : [k, v]] ;; [for k, v in <M> : k if <B>] ;; tolist(<L>) ;; toset(<L>) ;; concat(<L>, <L>) ;; flatten([<L>, <A>]) ;; distinct(<L>) ;; compact(<L>) ;; sort(<L>) ;; reverse(<L>) ;; slice(<L>, 0, <I>) ;; keys(<M>) ;; values(<M>) ;; split(<S>, <S>) ;; range(<N>) ;; setunion(<L>, <L>) ;; setintersection(<L>, <L>) ;; setsubtract(<L>, <L>) ;; setproduct(<L>, <L>) ;; chunklist(<L>, <I>) ;; coalescelist(<L>, <L>) ;; formatlist("%s%v", <L>, <A>) ;; (<A>)[*] ;; (<L>)[*].name ;; (<B> ? <L> : <L>) ;; regexall("[a-z]+", <S>)`,
  M: `{ a = <A>, b = <A> } ;; { (<S>) = <A> } ;; { for v in <L> : v => <A> } ;; { for k, v in <M> : <S> => v... } ;; merge(<M>, <M>) ;; tomap(<M>) ;; zipmap(["a", <S>], [<A>, <A>]) ;; zipmap(<L>, <L>) ;; transpose({ a = <L>, b = <L> }) ;; (<B> ? <M> : <M>)`,
  A: `null ;; (<L>)[<I>] ;; (<M>).a ;; (<M>)[<S>] ;; element(<L>, <I>) ;; lookup(<M>, <S>, <A>) ;; try(<A>, <A>) ;; one(<L>) ;; coalesce(<A>, <A>) ;; (<B> ? <A> : <A>) ;; (<B> ? null : <A>) ;; jsondecode(jsonencode(<A>)) ;; yamldecode(jsonencode(<A>))`,
};

/** Mostly well-typed expressions, with a few parts of the wrong kind. */
export function randomExpressions(seed: number, count: number) {
  const { below, pick } = seeded(seed);
  const kinds = ["S", "N", "B", "L", "M"];
  const make = (wanted: string, depth: number): string => {
    const isLoose = wanted === "A" ? depth === 0 || below(4) > 0 : below(40) === 0;
    const kind = isLoose ? pick(kinds) : wanted;
    const leaves = LEAVES[kind];
    const patterns = PATTERNS[kind]?.split(" ;; ");
    if (leaves && (!patterns || depth === 0 || below(4) === 0)) return pick(leaves);
    return pick(patterns ?? []).replace(/<([A-Z])>/g, (_, inner) => make(inner, depth - 1));
  };
  return Array.from({ length: count }, () => make("A", 1 + below(3)));
}

/** Calls with arguments of any kind and number, most of which Terraform refuses. */
export function randomCalls(seed: number, count: number, names: string[]) {
  const { below, pick } = seeded(seed);
  const argument = () => (below(20) === 0 ? "null" : pick(pick(Object.values(LEAVES))));
  return Array.from(
    { length: count },
    () => `${pick(names)}(${Array.from({ length: pick([1, 1, 2, 2, 3]) }, argument).join(", ")})`,
  );
}
