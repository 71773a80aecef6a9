// HCL's native syntax: https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md
//
// Once a construct has begun, a mistake in it ends the parse with `expect`. So nothing is parsed twice, the state
// below never has to be undone, and every message is in our own words. `options` is a `GrammarOptions` (parse.ts).

{{
  // Peggy needs the braces in code to be balanced, even inside strings.
  const [OPENING_BRACE, CLOSING_BRACE] = ['"{"', '"}"'];

  // An array that grew by `push` has room to spare. Without it, the tree takes half the memory.
  const compact = (items) => items.slice();
}}

{
  const { builder, scanner } = options;
  const heredocMarkers = [];
  const outerNewlineModes = [];
  let skipsNewlines = false;

  function enter(shouldSkipNewlines) {
    builder.checkNesting(outerNewlineModes.push(skipsNewlines), offset());
    skipsNewlines = shouldSkipNewlines;
    return true;
  }

  function leave(result) {
    skipsNewlines = outerNewlineModes.pop();
    return result;
  }

  // Goes on at the offset that the scanner found. Peggy has no public way to do so.
  function moveTo(end) {
    peg$currPos = end;
    return true;
  }

  function expect(what) {
    builder.refuse(`expected ${what}`, offset());
  }
}

// Where a parse starts. With a name on these, Peggy does not collect what it expected, which we never show.

File "file" = "\uFEFF"? items:Items (!. / "" { expect("an argument or a block") }) { return builder.body(items); }

LoneExpression "expression" = InBrackets _ @Expression _ (!. / "" { expect("the end of the expression") })

TemplateTokens "template" = (TemplateLine / Sequence)*

LoneTemplate = tokens:TemplateTokens { return builder.template(tokens, range()); }

// Bodies

Items = Lines @(@Item ItemEnd Lines)*

Item = name:Name Spaces rest:(AttributeValue / BlockContent) { return builder.item(name, rest, range()); }

AttributeValue = "=" Spaces @Expression

BlockContent = labels:(@Label Spaces)* OpenBody Spaces items:BlockItems {
  return leave({ labels: compact(labels), body: builder.body(compact(items)) });
}

OpenBody = "{" InLines / "" { expect(`"=" for an argument, or ${OPENING_BRACE} for a block`) }

BlockItems
  = "}" { return []; }
  / LineEnd @Items ("}" / "" { expect(`an argument, a block or a closing ${CLOSING_BRACE}`) })
  / item:OneLineAttribute Spaces ("}" / "" { expect(`${CLOSING_BRACE}, since a block on one line holds one argument`) }) { return [item]; }
  / "" { expect(`a new line, or one argument and ${CLOSING_BRACE}`) }

OneLineAttribute = name:Name Spaces value:AttributeValue { return builder.item(name, value, range()); }

Label = Name / '"' label:QuotedText? ('"' / "" { expect("the closing quote of a label") }) { return label ?? ""; }

ItemEnd = Spaces (LineEnd / !. / "" { expect("a new line") })

// Expressions

Expression = condition:Operation branches:Branches? {
  return branches ? { kind: "conditional", condition, whenTrue: branches[0], whenFalse: branches[1], range: range() } : condition;
}

Branches = _ "?" Deeper _ whenTrue:Expression _ (":" / "" { expect('":" and the result for false') }) _ whenFalse:Expression {
  return leave([whenTrue, whenFalse]);
}

Operation = first:Operand rest:(_ @Operator _ @Operand)* { return rest.length > 0 ? builder.operation(first, rest) : first; }

Operator = &[-+*/%<>=!&|] @$("||" / "&&" / "==" / "!=" / "<=" / ">=" / [-+*%<>] / "/" ![/*])

Operand = of:Term steps:Step* { return steps.length > 0 ? { kind: "traversal", of, steps: compact(steps), range: range() } : of; }

Term = Quoted / NameOrCall / Number / Object / Tuple / Parentheses / Unary / Heredoc / "" { expect("an expression") }

Unary = operator:[-!] Deeper _ operand:Operand { return leave({ kind: "unary", operator, operand, range: range() }); }

Parentheses = "(" InBrackets _ inner:Expression _ (")" / "" { expect('a closing ")"') }) {
  return leave({ kind: "parentheses", inner, range: range() });
}

Number = digits:$([0-9]+ ("." [0-9]+)? ([eE] [-+]? [0-9]+)?) { return { kind: "number", digits, range: range() }; }

NameOrCall = name:Name call:CallRest? {
  if (!call) return builder.name(name, range());
  return { kind: "call", name: name + call.suffix, arguments: call.items, expandsLast: call.expandsLast, range: range() };
}

CallRest = suffix:$("::" Name)* _ "(" InBrackets _ items:ListItems dots:"..."? _ (")" / "" { expect('a comma or a closing ")"') }) {
  return leave({ suffix, items, expandsLast: dots !== null && items.length > 0 });
}

ListItems = @(![\])] @Expression _)|.., "," _| ("," _)?

Tuple = "[" InBrackets _ loop:TupleFor? items:(&{ return !loop; } @ListItems)? ("]" / "" { expect(loop ? 'a closing "]"' : 'a comma or a closing "]"') }) {
  return leave(loop ? { ...loop, range: range() } : { kind: "tuple", items, range: range() });
}

Object
  = "{" Lines &ForKeyword InBrackets loop:ObjectFor ("}" / "" { expect(`a closing ${CLOSING_BRACE}`) }) { return leave({ ...loop, range: range() }); }
  / "{" InLines Lines entries:Entry* "}" { return leave({ kind: "object", entries, range: range() }); }

Entry = !"}" (!. { expect(`a closing ${CLOSING_BRACE}`) })? key:Expression Spaces (![=:] { expect('"=" after the key') })? [=:] Spaces value:Expression EntryEnd {
  return { key: builder.key(key), value };
}

EntryEnd = Spaces ("," / LineEnd / &"}" / "" { expect(`a comma, a new line or a closing ${CLOSING_BRACE}`) }) Lines

// `for`

ForKeyword = "for" !NameCharacter

Loop = ForKeyword _ first:LoopName _ second:("," _ @LoopName _)? ("in" !NameCharacter / "" { expect('"in"') }) _ collection:Expression _ {
  return { keyName: second === null ? undefined : first, valueName: second ?? first, collection };
}

LoopName = Name / "" { expect("a name") }

LoopColon = ":" _ / "" { expect('":" after the collection') }

Filter = "if" !NameCharacter _ @Expression _

TupleFor = loop:Loop LoopColon value:Expression _ condition:Filter? {
  return { kind: "for", ...loop, key: undefined, value, isGrouped: false, condition: condition ?? undefined };
}

ObjectFor = loop:Loop LoopColon key:Expression _ ("=>" / "" { expect('"=>" after the key') }) _ value:Expression _ dots:"..."? _ condition:Filter? {
  return { kind: "for", ...loop, key, value, isGrouped: dots !== null, condition: condition ?? undefined };
}

// Attributes, indexes and splats

Step = _ &[.[] @(DotStep / AttributeSplat / FullSplat / Index / !"..." "." { expect("an attribute name after the dot") })

DotStep = "." _ @(
    name:Name { return { kind: "attribute", name }; }
  / digits:$[0-9]+ { return { kind: "index", key: { kind: "number", digits, range: range() } }; }
)

AttributeSplat = "." _ "*" steps:(_ @DotStep)* { return { kind: "splat", steps }; }

FullSplat = "[" _ "*" _ ("]" / "" { expect('a closing "]"') }) Deeper steps:Step* { return leave({ kind: "splat", steps }); }

Index = "[" InBrackets _ key:Expression _ ("]" / "" { expect('a closing "]"') }) { return leave({ kind: "index", key }); }

// Templates. The builder applies strip markers and indentation, and pairs `if` and `for` with their ends.

Quoted
  = '"' value:$QuotedRun? '"' { return { kind: "literal", value, range: range() }; }
  / '"' tokens:(QuotedText / Sequence)* ('"' / "" { expect("a closing quote on the same line") }) { return builder.template(tokens, range()); }

QuotedText = pieces:($QuotedRun / Escape / PlainMarker)+ { return pieces.join(""); }

Escape = "\\" @(
    ["\\]
  / "n" { return "\n"; }
  / "r" { return "\r"; }
  / "t" { return "\t"; }
  / digits:("u" @$Hex|4| / "U" @$(("000" Hex / "0010") Hex|4|)) !{ return /^0*d[89a-f]..$/i.test(digits); } {
      return String.fromCodePoint(parseInt(digits, 16));
    }
  / "" { expect('n, r, t, ", \\ or a Unicode character number after the backslash') }
)

QuotedRun = [^"\\$%\r\n] &{ return moveTo(scanner.quotedText(offset())); }

TemplateRun = [^$%\n] &{ return moveTo(scanner.templateText(offset())); }

Hex = [0-9a-fA-F]

PlainMarker = "$" @"${" / "%" @"%{" / @[$%] !"{"

TemplateLine = pieces:($TemplateRun / PlainMarker)+ ending:$"\n"? { return pieces.join("") + ending; } / "\n"

Heredoc = "<<" isIndented:"-"? HeredocStart lines:(!HeredocEnd @HeredocLine)* (HeredocEnd / "" { expect("the line that ends the heredoc") }) {
  heredocMarkers.pop();
  return builder.template(lines.flat(), range(), isIndented !== null);
}

HeredocStart = marker:Name "\r"? "\n" { heredocMarkers.push(marker); } / "" { expect("a name and a new line after <<") }

HeredocLine = tokens:(HeredocText / Sequence)+ ending:$"\n"? { return builder.line(tokens, ending); } / "\n"

HeredocText = pieces:($TemplateRun / PlainMarker)+ { return pieces.join(""); }

HeredocEnd = [ \t]* marker:Name &{ return marker === heredocMarkers.at(-1); } [ \t]* &("\r"? ("\n" / !.))

Sequence = content:(
    "${" @"~"? InBrackets _ @(expression:Expression { return { keyword: "$", expression }; })
  / "%{" @"~"? InBrackets _ @Directive
) _ after:"~"? ("}" / "" { expect(`a closing ${CLOSING_BRACE}`) }) {
  return leave({ directive: content[1], stripsBefore: content[0] !== null, stripsAfter: after !== null, range: range() });
}

Directive
  = "if" !NameCharacter _ expression:Expression { return { keyword: "if", expression }; }
  / loop:Loop { return { keyword: "for", loop }; }
  / keyword:("else" / "endif" / "endfor") !NameCharacter { return { keyword }; }
  / "" { expect("if, else, endif, for or endfor") }

// Names, spaces and comments

// It takes one character first, so that Peggy can see that a name is never empty.
Name = $(. &{ const end = scanner.name(offset() - 1); return end >= offset() && moveTo(end); })

NameCharacter = [\p{ID_Continue}-]

InBrackets = &{ return enter(true); }

InLines = &{ return enter(false); }

Deeper = &{ return enter(skipsNewlines); }

_ = &{ return moveTo(skipsNewlines ? scanner.lines(offset()) : scanner.spaces(offset())); }

Spaces = &{ return moveTo(scanner.spaces(offset())); }

Lines = &{ return moveTo(scanner.lines(offset())); }

LineEnd = &{ const end = scanner.lineEnd(offset()); return end > offset() && moveTo(end); }
