//! The model format: text to `syntax`, and that to a system with its formulae.

mod agents;
mod formulae;
mod names;
mod parser;
mod syntax;
mod tokens;

use super::Model;
use crate::source::{Fault, Source, Span};
use agents::Cast;
use formulae::Translator;
use names::Names;
use parser::Parser;

/// `wanted` takes the place of the file's formulae: it is the name or number of one, or a formula itself.
pub(super) fn read(source: &Source, file: Span, wanted: Option<Span>) -> Result<Model, Fault> {
    let file = Parser::new(source, file).file()?;
    let (cast, system) = Cast::resolve(&file.agents)?;
    let mut translator = Translator::new(&cast, &file.groups, &file.propositions)?;
    let mut names = Names::new("formula");
    let mut specifications = Vec::new();
    for (name, claim) in &file.formulae {
        names.declare(*name)?;
        specifications.push(translator.specification(Some(name.text), claim)?);
    }
    if let Some(wanted) = wanted {
        let word = syntax::Name { text: source.at(wanted).trim(), span: wanted };
        let count = specifications.len();
        let one = match (names.get(word.text), word.text.parse::<usize>()) {
            (Some(index), _) => specifications.swap_remove(index),
            (_, Ok(number)) if (1..=count).contains(&number) => specifications.swap_remove(number - 1),
            (_, Ok(_)) => {
                return wanted.fault(format!("the model's formulae are numbered from 1, and it has {count}"));
            }
            _ => {
                let claim = Parser::new(source, wanted).lone_claim()?;
                let is_word = matches!(claim.body.kind, syntax::Kind::Word(it) if it.text == word.text);
                if is_word && !translator.is_proposition(word.text) {
                    names.find(word)?;
                }
                translator.specification(None, &claim)?
            }
        };
        specifications = vec![one];
    }
    Ok(Model { system, formulae: translator.formulae, specifications })
}
