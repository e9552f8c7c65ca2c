//! Types, shared so that equal ones have equal ids.

use hashbrown::{HashMap, HashSet};

use crate::source::shorten;
use crate::{Name, Problem, descend};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type(u32);

const BASES: [&str; 8] = ["$o", "$i", "$int", "$rat", "$real", "$world", "$tType", "_"];

impl Type {
    pub(super) const BOOL: Type = Type(0);
    pub(super) const INDIVIDUAL: Type = Type(1);
    pub(super) const INT: Type = Type(2);
    pub(super) const RAT: Type = Type(3);
    pub(super) const REAL: Type = Type(4);
    pub(super) const WORLD: Type = Type(5);
    /// The type of types.
    pub(super) const KIND: Type = Type(6);
    /// Agrees with every type. It stands where TPTP leaves the typing to the system, as for `$$` words.
    pub(super) const ANY: Type = Type(7);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Base(&'static str),
    Constructor(Name),
    /// The number sets apart the binders of one name, so that substitution cannot capture.
    Variable(Name, u32),
    /// Of a parameter and a result: functions are curried, also in TFF.
    Arrow,
    /// Of a variable and a body.
    Pi,
    Tuple,
    Union,
}

pub(super) struct Types {
    shapes: Vec<(Head, Box<[Type]>)>,
    ids: HashMap<(Head, Box<[Type]>), Type>,
    /// Pairs that agree without being equal. Types are graphs, and exponential as trees.
    agreeing: HashSet<(Type, Type)>,
}

impl Types {
    pub(super) fn new() -> Types {
        let mut types = Types { shapes: Vec::new(), ids: HashMap::new(), agreeing: HashSet::new() };
        for base in BASES {
            types.make(Head::Base(base), []);
        }
        types
    }

    pub(super) fn make(&mut self, head: Head, parts: impl Into<Box<[Type]>>) -> Type {
        *self.ids.entry((head, parts.into())).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            Type(self.shapes.len() as u32 - 1)
        })
    }

    pub(super) fn variable(&mut self, name: Name) -> Type {
        self.make(Head::Variable(name, self.shapes.len() as u32), [])
    }

    pub(super) fn function(&mut self, parameters: &[Type], result: Type) -> Type {
        parameters.iter().rfold(result, |result, &parameter| self.make(Head::Arrow, [parameter, result]))
    }

    pub(super) fn shape(&self, ty: Type) -> (Head, &[Type]) {
        let (head, parts) = &self.shapes[ty.0 as usize];
        (*head, parts)
    }

    /// The types that are left after no argument, one, and so on.
    pub(super) fn results(&self, ty: Type) -> impl Iterator<Item = Type> {
        std::iter::successors(Some(ty), |&ty| self.takes_argument(ty).then(|| self.shape(ty).1[1]))
    }

    pub(super) fn arity(&self, ty: Type) -> usize {
        self.results(ty).count() - 1
    }

    pub(super) fn takes_argument(&self, ty: Type) -> bool {
        matches!(self.shape(ty).0, Head::Arrow | Head::Pi)
    }

    /// Replaces variables by their `images`, to which it adds the image of every type on the way.
    pub(super) fn substitute(&mut self, ty: Type, images: &mut HashMap<Type, Type>) -> Type {
        if let Some(&image) = images.get(&ty) {
            return image;
        }
        let image = match self.shape(ty) {
            (_, []) => return ty,
            (Head::Pi, &[variable, _]) if images.contains_key(&variable) => ty,
            (head, parts) => {
                let mut parts = parts.to_vec();
                descend(|| parts.iter_mut().for_each(|part| *part = self.substitute(*part, images)));
                self.make(head, parts)
            }
        };
        images.insert(ty, image);
        image
    }

    /// Equality up to the names of bound variables and [`Type::ANY`].
    pub(super) fn agree(&mut self, a: Type, b: Type) -> bool {
        if a == b || a == Type::ANY || b == Type::ANY || self.agreeing.contains(&(a, b)) {
            return true;
        }
        let (mut left, mut right, mut renaming) = (a, b, HashMap::new());
        while let ((Head::Pi, &[x, l]), (Head::Pi, &[y, r])) = (self.shape(left), self.shape(right)) {
            renaming.insert(y, x);
            (left, right) = (l, r);
        }
        let pairs: Vec<_> = match (self.shape(a), self.shape(b)) {
            _ if !renaming.is_empty() => vec![(left, self.substitute(right, &mut renaming))],
            ((f, xs), (g, ys)) if f == g && xs.len() == ys.len() => {
                xs.iter().copied().zip(ys.to_vec()).collect()
            }
            _ => return false,
        };
        let agree = descend(|| pairs.into_iter().all(|(x, y)| self.agree(x, y)));
        if agree {
            self.agreeing.insert((a, b));
        }
        agree
    }

    /// As much of the type as a message has room for.
    pub(super) fn show(&self, ty: Type, problem: &Problem) -> String {
        let mut text = String::new();
        self.write(ty, problem, &mut text, 0);
        shorten(&text)
    }

    fn write(&self, ty: Type, problem: &Problem, text: &mut String, depth: usize) {
        if text.len() > 256 || depth > 64 {
            return text.push_str("...");
        }
        let (head, parts) = self.shape(ty);
        let (name, open, separator, close) = match head {
            Head::Base(name) => (name, "(", ",", ")"),
            Head::Constructor(name) | Head::Variable(name, _) => (problem.spelling(name), "(", ",", ")"),
            Head::Arrow if self.takes_argument(parts[0]) => ("", "(", ") > ", ""),
            Head::Arrow => ("", "", " > ", ""),
            Head::Pi => ("", "!>[", ": $tType]: (", ")"),
            Head::Tuple => ("", "[", ",", "]"),
            Head::Union => ("", "(", " + ", ")"),
        };
        if name.is_empty() || !parts.is_empty() {
            text.extend([name, open]);
            for (i, &part) in parts.iter().enumerate() {
                text.push_str(if i > 0 { separator } else { "" });
                self.write(part, problem, text, depth + 1);
            }
            text.push_str(close);
        } else {
            text.push_str(name);
        }
    }
}
