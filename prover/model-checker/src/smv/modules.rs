//! Parses modules and their sections.

use super::expressions::{ARITHMETIC, Parser, SECTIONS};
use super::lexer::{Kind, Token, lex};
use super::syntax::{Item, Module, Moment, Name, Program, Term, TermId, Type};
use crate::model::{Logic, Role};
use crate::source::{Fault, Source, Span};

pub(super) fn program(source: &Source, file: Span) -> Result<Program<'_>, Fault> {
    let (tokens, is_vvm) = lex(source, file, false)?;
    let mut program = Program { is_vvm, ..Program::default() };
    let mut parser = Parser::new(tokens, &mut program);
    let span = parser.tokens.peek().span;
    if parser.tokens.eat("VVM") {
        // The rest of the line may name the model.
        if !parser.at_section() {
            parser.tokens.next();
        }
        parser.module(Name { text: "main", span }, Vec::new())?;
    }
    while parser.program.modules.is_empty() || parser.tokens.peek().kind != Kind::End {
        parser.tokens.expect("MODULE")?;
        let name = parser.name("the name of a module")?;
        let parameters = parser.arguments(|parser| parser.name("a parameter"))?;
        parser.module(name, parameters)?;
    }
    Ok(program)
}

/// Makes the formula at `span` the only specification, in `main`.
pub(super) fn replace_specifications<'a>(
    program: &mut Program<'a>,
    source: &'a Source,
    logic: Logic,
    span: Span,
) -> Result<(), Fault> {
    let mut parser = Parser::new(lex(source, span, program.is_vvm)?.0, program);
    let specification = parser.specification(logic)?;
    if parser.tokens.peek().kind != Kind::End {
        return parser.tokens.unexpected("the end of the formula");
    }
    (program.unchecked, program.has_unchecked_claim) = Default::default();
    for module in &mut program.modules {
        module.items.retain(|item| !matches!(item, Item::Specification { .. }));
    }
    if let Some(main) = program.modules.iter_mut().find(|module| module.name.text == "main") {
        main.items.push(specification);
    }
    Ok(())
}

impl<'a> Parser<'a, '_> {
    pub(super) fn at_section(&self) -> bool {
        let token = self.tokens.peek();
        token.kind == Kind::End || SECTIONS.contains(&token.text)
    }

    /// A list in parentheses, which may be empty or missing.
    fn arguments<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        if self.tokens.eat("(") && !self.tokens.eat(")") { self.list(")", item) } else { Ok(Vec::new()) }
    }

    fn module(&mut self, name: Name<'a>, parameters: Vec<Name<'a>>) -> Result<(), Fault> {
        let mut items = Vec::new();
        while self.tokens.peek().kind != Kind::End && self.tokens.peek().text != "MODULE" {
            if !self.at_section() {
                return self.tokens.unexpected("a section, such as `VAR`, `ASSIGN` or `SPEC`");
            }
            self.section(&mut items)?;
        }
        self.program.modules.push(Module { name, parameters, items });
        Ok(())
    }

    fn section(&mut self, items: &mut Vec<Item<'a>>) -> Result<(), Fault> {
        let Token { text, span, .. } = self.tokens.next();
        let is_vvm = self.program.is_vvm;
        let mut each = |item: &dyn Fn(&mut Self) -> Result<Item<'a>, Fault>| {
            while !self.at_section() {
                items.push(item(self)?);
                // A formula has read its own.
                if !(is_vvm && text == "SPEC") {
                    self.tokens.expect(";")?;
                }
            }
            Ok(())
        };
        let item = match text {
            "VAR" => return each(&|this| this.variable(Role::State)),
            "IVAR" => return each(&|this| this.variable(Role::Input)),
            "FROZENVAR" => return each(&|this| this.variable(Role::Frozen)),
            "DEFINE" => return each(&|this| Ok(Item::Define(this.postfix()?, this.value()?))),
            "ASSIGN" => return each(&Self::assignment),
            "PROC" if is_vvm => return each(&|this| this.variable(Role::State)),
            "INIT" if is_vvm => return each(&|this| Ok(Item::Constraint(Moment::Init, this.expression()?))),
            "TRANS" if is_vvm => return each(&Self::command),
            "SPEC" if is_vvm => return each(&|this| this.specification(Logic::Ctl)),
            "INIT" => Item::Constraint(Moment::Init, self.expression()?),
            "INVAR" => Item::Constraint(Moment::Always, self.expression()?),
            "TRANS" => Item::Constraint(Moment::Next, self.expression()?),
            "FAIRNESS" | "JUSTICE" => Item::Justice(self.expression()?),
            "COMPASSION" => match self.arguments(Self::expression)?[..] {
                [request, response] => Item::Compassion(request, response),
                _ => return span.fault("`COMPASSION` takes two conditions, as in `COMPASSION (p, q)`"),
            },
            "SPEC" | "CTLSPEC" | "LTLSPEC" | "INVARSPEC" | "PSLSPEC" | "COMPUTE" => {
                items.extend(self.specification_if_supported(text, span)?);
                return Ok(());
            }
            "ISA" => Item::Isa(self.name("the name of a module")?),
            "CONSTANTS" => {
                let names = self.list(";", |this| this.name("a constant"))?;
                self.program.symbols.extend(names.iter().map(|name| name.text));
                return Ok(());
            }
            _ => return span.fault(format!("`{text}` is not supported")),
        };
        items.push(item);
        self.tokens.eat(";");
        Ok(())
    }

    fn specification_if_supported(&mut self, keyword: &str, span: Span) -> Result<Option<Item<'a>>, Fault> {
        let read = match keyword {
            "SPEC" | "CTLSPEC" => self.specification(Logic::Ctl),
            "LTLSPEC" => self.specification(Logic::Ltl),
            "INVARSPEC" => self.specification(Logic::Invariant),
            _ => self.unsupported(span, &format!("`{keyword}`")),
        };
        match read {
            Err(mut fault) if std::mem::take(&mut self.met_unsupported) => {
                fault.message += ", so this specification is not checked";
                self.program.unchecked.push(fault);
                self.program.has_unchecked_claim |= keyword != "COMPUTE";
                while !self.at_section() {
                    self.tokens.next();
                }
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    fn specification(&mut self, logic: Logic) -> Result<Item<'a>, Fault> {
        let mut name = None;
        if self.tokens.ahead(2).text == ":=" && self.tokens.eat("NAME") {
            name = Some(self.name("the name of the property")?.text);
            self.tokens.next();
        }
        let start = self.tokens.at;
        let formula = self.expression()?;
        let text = self.tokens.text_since(start);
        if self.tokens.peek().text == "IN" {
            return self
                .unsupported(self.tokens.peek().span, "`IN`, in place of a specification in the module,");
        }
        self.tokens.eat(";");
        Ok(Item::Specification { logic, name, formula, text })
    }

    fn value(&mut self) -> Result<TermId, Fault> {
        self.tokens.expect(":=")?;
        self.expression()
    }

    fn assignment(&mut self) -> Result<Item<'a>, Fault> {
        let moment = match self.tokens.peek().text {
            "init" => Moment::Init,
            "next" => Moment::Next,
            _ => return Ok(Item::Assign(Moment::Always, self.postfix()?, self.value()?)),
        };
        self.tokens.next();
        self.tokens.expect("(")?;
        let target = self.postfix()?;
        self.tokens.expect(")")?;
        Ok(Item::Assign(moment, target, self.value()?))
    }

    fn command(&mut self) -> Result<Item<'a>, Fault> {
        let guard = self.expression()?;
        self.tokens.expect(":")?;
        let start = self.tokens.peek().span;
        self.tokens.expect("(")?;
        let targets = self.list(")", Self::postfix)?;
        self.tokens.expect(":=")?;
        self.tokens.expect("(")?;
        let values = self.list(")", Self::expression)?;
        if targets.len() != values.len() {
            return self.tokens.since(start).fault("the two sides of this assignment differ in length");
        }
        Ok(Item::Command(guard, targets.into_iter().zip(values).collect()))
    }

    fn variable(&mut self, role: Role) -> Result<Item<'a>, Fault> {
        let name = self.name("the name of a variable")?;
        self.tokens.expect(":")?;
        Ok(Item::Variable(name, role, self.variable_type()?))
    }

    fn variable_type(&mut self) -> Result<Type<'a>, Fault> {
        let Token { kind, text, span } = self.tokens.peek();
        let is_instance = kind == Kind::Word && matches!(self.tokens.ahead(1).text, "(" | ";");
        Ok(match text {
            "integer" | "real" | "clock" => {
                return span
                    .fault(format!("the type `{text}` is not supported; use a range, such as 0..255"));
            }
            _ if self.tokens.eat("boolean") => Type::Boolean,
            "word" | "signed" | "unsigned" => {
                self.tokens.at += usize::from(text != "word");
                self.tokens.expect("word")?;
                self.tokens.expect("[")?;
                let width = self.expression()?;
                self.tokens.expect("]")?;
                Type::Word { signed: text == "signed", width }
            }
            _ if self.tokens.eat("array") => {
                let (low, high) = self.range()?;
                self.tokens.expect("of")?;
                Type::Array(low, high, Box::new(self.nested(Self::variable_type)?))
            }
            _ if self.tokens.eat("{") => {
                let values = self.list("}", Self::expression)?;
                for &value in &values {
                    if let Term::Name(symbol) = self.program.terms[value] {
                        self.program.symbols.push(symbol);
                    }
                }
                Type::Enumeration(values)
            }
            _ if self.tokens.eat("process") || is_instance => {
                let module = self.name("the name of a module")?;
                let arguments = self.arguments(Self::expression)?;
                Type::Instance { module, arguments, is_process: text == "process" }
            }
            _ => {
                let in_parentheses = self.program.is_vvm && self.tokens.eat("(");
                let (low, high) = self.range()?;
                if in_parentheses {
                    self.tokens.expect(")")?;
                }
                Type::Range(low, high)
            }
        })
    }

    fn range(&mut self) -> Result<(TermId, TermId), Fault> {
        let low = self.binary(ARITHMETIC)?;
        self.tokens.expect("..")?;
        Ok((low, self.binary(ARITHMETIC)?))
    }
}
