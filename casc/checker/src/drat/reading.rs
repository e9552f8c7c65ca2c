//! DRAT as text or in binary, and LRAT as text. Other lines may stand between those of a text.

use formats::dimacs::Cnf;
use rustc_hash::FxHashMap;

/// Twice the dense number of its variable, and one more if it is negative.
pub(super) type Lit = u32;

#[derive(Default)]
pub(super) struct Step {
    pub is_deletion: bool,
    /// Each once.
    pub literals: Vec<Lit>,
    /// In LRAT: the clause's own number, and those of the clauses that it cites or deletes.
    pub id: i64,
    pub hints: Vec<i64>,
}

#[derive(Default)]
pub(super) struct Proof {
    pub given: Vec<Vec<Lit>>,
    pub steps: Vec<Step>,
    pub has_hints: bool,
    numbers: FxHashMap<u64, Lit>,
    /// By literal, whether the clause at hand has it.
    marks: Vec<bool>,
}

impl Proof {
    pub(super) fn read(output: &[u8], cnf: &Cnf) -> Result<Self, String> {
        let mut this = Self::default();
        if matches!(output, [b'a' | b'd', ..]) && output.contains(&0) {
            this.binary(output).ok_or("the output is neither text nor a whole proof in binary DRAT")?;
        } else {
            this.text(&tptp_parser::decode(output))?;
        }
        if !this.steps.is_empty() {
            this.given =
                cnf.clauses().map(|clause| this.clause(clause.iter().map(|&it| it.into()))).collect();
        }
        Ok(this)
    }

    /// How many literals there are.
    pub(super) fn width(&self) -> usize {
        self.marks.len()
    }

    fn clause(&mut self, literals: impl Iterator<Item = i64>) -> Vec<Lit> {
        let mut clause = Vec::new();
        for literal in literals {
            let next = self.marks.len() as Lit;
            let lit = *self.numbers.entry(literal.unsigned_abs()).or_insert(next) + Lit::from(literal < 0);
            self.marks.resize(2 * self.numbers.len(), false);
            clause.extend((!std::mem::replace(&mut self.marks[lit as usize], true)).then_some(lit));
        }
        clause.iter().for_each(|&lit| self.marks[lit as usize] = false);
        clause
    }

    /// A step is `a` or `d`, and numbers of seven bits a byte up to a zero.
    fn binary(&mut self, output: &[u8]) -> Option<()> {
        for step in output.split_inclusive(|&byte| byte == 0) {
            let [kind @ (b'a' | b'd'), bytes @ .., 0] = step else { return None };
            let literal = |bytes: &[u8]| {
                let value = bytes.iter().take(8).rfold(0, |high, byte| high << 7 | i64::from(byte & 0x7f));
                (bytes.len() <= 8 && value > 1).then(|| if value % 2 == 0 { value / 2 } else { -(value / 2) })
            };
            let literals: Vec<_> =
                bytes.split_inclusive(|&byte| byte < 0x80).map(literal).collect::<Option<_>>()?;
            let literals = self.clause(literals.into_iter());
            self.steps.push(Step { is_deletion: *kind == b'd', literals, ..Step::default() });
        }
        Some(())
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        for (index, line) in text.lines().enumerate() {
            let words = || line.split_ascii_whitespace();
            let mark = words().take(2).position(|word| word == "d");
            let numbers = words().enumerate().filter(|it| Some(it.0) != mark).map(|it| it.1.parse::<i64>());
            let Some(numbers) = numbers.collect::<Result<Vec<_>, _>>().ok().filter(|it| !it.is_empty())
            else {
                continue;
            };
            let lists: Vec<_> = numbers.split(|&it| it == 0).collect();
            let has_hints = mark == Some(1) || lists.len() > 2;
            let mut clause = |literals: &[i64]| self.clause(literals.iter().copied());
            let step = match (mark, &lists[..]) {
                (None | Some(0), [literals, []]) => {
                    Some(Step { is_deletion: mark.is_some(), literals: clause(literals), ..Step::default() })
                }
                (Some(1), [[_, ids @ ..], []]) => {
                    Some(Step { is_deletion: true, hints: ids.into(), ..Step::default() })
                }
                (None, [[id, literals @ ..], hints, []]) => Some(Step {
                    is_deletion: false,
                    literals: clause(literals),
                    id: *id,
                    hints: hints.to_vec(),
                }),
                _ => None,
            };
            let step = step.filter(|_| self.steps.is_empty() || has_hints == self.has_hints);
            self.steps.push(
                step.ok_or_else(|| format!("line {} is not one whole step of DRAT or LRAT", index + 1))?,
            );
            self.has_hints = has_hints;
        }
        Ok(())
    }
}
