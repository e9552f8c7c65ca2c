//! Small random systems and formulae, and their text.

use std::fmt::{self, Write};

use fastrand::Rng;

pub(crate) struct System {
    /// The last is the environment.
    pub(crate) agents: Vec<Agent>,
}

pub(crate) struct Agent {
    pub(crate) initial: Vec<usize>,
    pub(crate) clocks: usize,
    /// Of each action. Action 0 is `idle`.
    pub(crate) weights: Vec<u64>,
    /// For each state, the actions that it allows, if it says.
    pub(crate) protocol: Vec<Option<Vec<usize>>>,
    pub(crate) invariants: Vec<Option<Comparison>>,
    pub(crate) rules: Vec<Rule>,
}

pub(crate) struct Rule {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) action: usize,
    /// All or any of them, each perhaps negated.
    pub(crate) tests: Vec<(bool, Test)>,
    pub(crate) needs_all: bool,
    pub(crate) resets: Vec<usize>,
}

pub(crate) enum Test {
    Does(usize, usize),
    Environment(usize),
    Clock(Comparison),
}

#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub(crate) clock: usize,
    pub(crate) mark: &'static str,
    pub(crate) constant: u64,
}

pub(crate) type Weights = (u64, Option<u64>);

#[derive(Clone)]
pub(crate) enum Formula {
    At(usize, usize),
    Not(Box<Formula>),
    /// `&`, `|`, `->` or `<->`
    Join(&'static str, Box<Formula>, Box<Formula>),
    /// `X`, `F` or `G`
    Unary(char, Weights, Box<Formula>),
    /// `U` or `R`
    Binary(char, Weights, Box<Formula>, Box<Formula>),
    /// `K`, `E`, `D` or `C`, and whether its dual is meant
    Knows(char, bool, Vec<usize>, Box<Formula>),
}

impl System {
    pub(crate) fn random(rng: &mut Rng, unit: u64) -> System {
        let sizes = Vec::from_iter((0..rng.usize(2..=3)).map(|_| (rng.usize(2..=4), rng.usize(2..=3))));
        System { agents: (0..sizes.len()).map(|number| Agent::random(rng, &sizes, number, unit)).collect() }
    }
}

impl Agent {
    /// `sizes` has everyone's numbers of states and actions.
    fn random(rng: &mut Rng, sizes: &[(usize, usize)], number: usize, unit: u64) -> Agent {
        let ((states, actions), clocks) = (sizes[number], [0, 0, 0, 1, 1, 1, 2][rng.usize(..7)]);
        let comparison = |rng: &mut Rng, marks: &[&'static str], least| Comparison {
            clock: rng.usize(..clocks),
            mark: marks[rng.usize(..marks.len())],
            constant: rng.u64(least..=2),
        };
        let test = |rng: &mut Rng| match (rng.usize(..5), (number + rng.usize(1..sizes.len())) % sizes.len())
        {
            (0..=2, _) if clocks > 0 => Test::Clock(comparison(rng, &["<", "<=", "=", "!=", ">=", ">"], 0)),
            (3, _) => Test::Environment(rng.usize(..sizes[sizes.len() - 1].0)),
            (_, other) => Test::Does(other, rng.usize(..sizes[other].1)),
        };
        let rule = |index: usize| Rule {
            from: index % states,
            to: if rng.bool() { (index + 1) % states } else { rng.usize(..states) },
            action: rng.usize(1..actions),
            tests: (0..rng.usize(..=2)).map(|_| (rng.bool(), test(rng))).collect(),
            needs_all: rng.bool(),
            resets: (0..clocks).filter(|_| rng.bool()).collect(),
        };
        let rules = (0..states + 1).map(rule).collect();
        let initial = if rng.u8(..4) == 0 { vec![0, 1] } else { vec![0] };
        let invariant = |state| {
            let marks = if initial.contains(&state) { &["<="][..] } else { &["<=", "<=", "<", ">="] };
            (clocks > 0 && rng.u8(..4) == 0).then(|| comparison(rng, marks, 1))
        };
        let invariants = (0..states).map(invariant).collect();
        let protocol = |_| match rng.u8(..6) {
            0..=2 => None,
            3 => Some(vec![0, rng.usize(1..actions)]),
            _ => Some((1..actions).collect()),
        };
        let protocol = (0..states).map(protocol).collect();
        let weights = (0..actions).map(|action| if action == 0 { 0 } else { unit * rng.u64(..=3) }).collect();
        Agent { initial, clocks, weights, protocol, invariants, rules }
    }
}

impl Formula {
    /// Existential if `sign` is true, universal if it is false, and without knowledge if there is none.
    pub(crate) fn random(
        rng: &mut Rng,
        system: &System,
        unit: u64,
        depth: u32,
        sign: Option<bool>,
    ) -> Formula {
        let agents = system.agents.len();
        let operand = |rng: &mut Rng, sign| {
            let depth = depth - if depth > 1 && rng.u8(..4) == 0 { 2 } else { 1 };
            Box::new(Formula::random(rng, system, unit, depth, sign))
        };
        let from = unit * if rng.u8(..4) == 0 { rng.u64(5..30) } else { rng.u64(1..5) }
            + rng.u64(..=1) * rng.u64(..=1);
        let weights = match rng.u8(..6) {
            0 | 1 => (0, None),
            2 => (0, Some(from)),
            3 => (from, None),
            _ => (from, Some(from + unit * rng.u64(..3) + 1)),
        };
        let opposite = sign.map(|sign| !sign);
        match (if depth == 0 { 0 } else { rng.u8(1..20) }, sign) {
            (0, _) => {
                let agent = rng.usize(..agents);
                let atom = Formula::At(agent, rng.usize(..system.agents[agent].protocol.len()));
                if rng.u8(..3) == 0 { Formula::Not(Box::new(atom)) } else { atom }
            }
            (1, _) => Formula::Not(operand(rng, opposite)),
            (2 | 3, _) => {
                Formula::Join(["&", "&", "|"][rng.usize(..3)], operand(rng, sign), operand(rng, sign))
            }
            (4, _) if rng.bool() => Formula::Join("->", operand(rng, opposite), operand(rng, sign)),
            (4, _) => Formula::Join("<->", operand(rng, None), operand(rng, None)),
            (5..=8, _) => {
                Formula::Binary(['U', 'R'][rng.usize(..2)], weights, operand(rng, sign), operand(rng, sign))
            }
            (9..=14, Some(is_dual)) => {
                let letter = ['K', 'E', 'D', 'C'][rng.usize(..4)];
                let first = rng.usize(..agents);
                let group =
                    (0..if letter == 'K' { 1 } else { 2 }).map(|next| (first + next) % agents).collect();
                Formula::Knows(letter, is_dual, group, operand(rng, sign))
            }
            _ => Formula::Unary(['X', 'F', 'G'][rng.usize(..3)], weights, operand(rng, sign)),
        }
    }

    pub(crate) fn operators(&self) -> Vec<char> {
        match self {
            Formula::At(..) => Vec::new(),
            Formula::Not(inner) => inner.operators(),
            Formula::Join(_, left, right) => [left.operators(), right.operators()].concat(),
            Formula::Binary(it, _, left, right) => [vec![*it], left.operators(), right.operators()].concat(),
            Formula::Unary(it, _, inner) | Formula::Knows(it, _, _, inner) => {
                [vec![*it], inner.operators()].concat()
            }
        }
    }
}

fn list(prefix: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| format!("{prefix}{number}")))
        .join(", ")
        .replace("act0", "idle")
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let interval =
            |(from, to): &Weights| format!("[{from},{})", to.map_or("inf".into(), |to| to.to_string()));
        match self {
            Formula::At(agent, state) => write!(out, "A{agent}.s{state}"),
            Formula::Not(inner) => write!(out, "!{inner}"),
            Formula::Join(mark, left, right) => write!(out, "({left} {mark} {right})"),
            Formula::Unary(letter, weights, inner) => write!(out, "{letter}{} {inner}", interval(weights)),
            Formula::Binary(letter, weights, left, right) => {
                write!(out, "({left} {letter}{} {right})", interval(weights))
            }
            Formula::Knows(letter, is_dual, group, inner) => {
                write!(
                    out,
                    "{letter}{}[{}] {inner}",
                    if *is_dual { "bar" } else { "" },
                    list("A", group.clone())
                )
            }
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "x{} {} {}", self.clock, self.mark, self.constant)
    }
}

impl fmt::Display for System {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let environment = self.agents.len() - 1;
        for (number, agent) in self.agents.iter().enumerate() {
            writeln!(out, "{} A{number}", if number == environment { "environment" } else { "agent" })?;
            writeln!(
                out,
                "  states {} initial {}",
                list("s", 0..agent.protocol.len()),
                list("s", agent.initial.clone())
            )?;
            (0..agent.clocks).try_for_each(|clock| writeln!(out, "  clocks x{clock}"))?;
            for (action, weight) in agent.weights.iter().enumerate().skip(1) {
                writeln!(out, "  actions act{action} weight {weight}")?;
            }
            for (state, (actions, invariant)) in agent.protocol.iter().zip(&agent.invariants).enumerate() {
                actions
                    .iter()
                    .try_for_each(|it| writeln!(out, "  protocol s{state}: {}", list("act", it.clone())))?;
                invariant.iter().try_for_each(|it| writeln!(out, "  invariant s{state}: {it}"))?;
            }
            for rule in &agent.rules {
                write!(out, "  s{} -> s{} on act{}", rule.from, rule.to, rule.action)?;
                for (index, (is_negated, test)) in rule.tests.iter().enumerate() {
                    out.write_str(if index == 0 {
                        " if "
                    } else {
                        [" | ", " & "][usize::from(rule.needs_all)]
                    })?;
                    out.write_str(if *is_negated { "!" } else { "" })?;
                    match test {
                        Test::Does(other, action) => write!(out, "A{other} does {}", list("act", [*action])),
                        Test::Environment(state) => write!(out, "A{environment}.s{state}"),
                        Test::Clock(comparison) => write!(out, "{comparison}"),
                    }?;
                }
                if !rule.resets.is_empty() {
                    write!(out, " reset {}", list("x", rule.resets.clone()))?;
                }
                out.write_char('\n')?;
            }
            writeln!(out, "end")?;
        }
        Ok(())
    }
}
