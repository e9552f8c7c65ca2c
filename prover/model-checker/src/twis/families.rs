//! The two scalable models of Zbrzezny's *A Comparison of SMT-Solvers for Timed Weighted Interpreted Systems*.

use std::ops::RangeInclusive;

/// A scalable model with its specifications, all of which are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// A producer hands items through a line of nodes to a consumer.
    Pipeline,
    /// Trains share a tunnel, whose controller has a fault.
    Trains,
}

impl Family {
    /// The numbers of nodes or trains.
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Family::Pipeline => 1..=100,
            Family::Trains => 2..=100,
        }
    }

    /// The text of a model, in which all weights are multiples of `unit`.
    pub fn model(self, size: usize, unit: u32) -> String {
        match self {
            Family::Pipeline => pipeline(size, unit.into()),
            Family::Trains => trains(size, unit.into()),
        }
    }

    /// For each specification, the least bound at which its negation has a witness.
    pub fn shortest_witnesses(self, size: usize) -> Vec<usize> {
        match self {
            // The first item reaches the consumer in 2n + 2 steps, and no loop can close before it is consumed.
            Family::Pipeline => {
                let least = least_cost(size);
                vec![2 * size + 3, steps_to_spend(least), steps_to_spend(least - 4), 1, 2 * size + 2]
            }
            // Six steps weigh at most 24, and two trains take two steps each to get in.
            Family::Trains => vec![7, 4],
        }
    }
}

/// The paper's Min: the least weight at which the consumer has an item.
fn least_cost(nodes: usize) -> u64 {
    4 * nodes as u64 + 8
}

/// Weight grows fastest if everyone acts as early as possible. Then item j, counted from 0, is produced in step 3j
/// (the first in step 1), and is sent or processed in each step from 3j + 2 on. The last step can be made lighter by
/// any even amount. Up to the least cost, no item gets as far as the consumer.
fn steps_to_spend(weight: u64) -> usize {
    let (mut steps, mut spent) = (1, 4);
    while spent < weight {
        steps += 1;
        spent += 2 * ((steps + 1) / 3) + if steps % 3 == 0 { 4 } else { 0 };
    }
    steps as usize
}

fn pipeline(nodes: usize, unit: u64) -> String {
    let name = |stage: usize| match stage {
        0 => "Producer".into(),
        _ if stage > nodes => "Consumer".into(),
        _ => format!("Node{stage}"),
    };
    let (two, four, least) = (2 * unit, 4 * unit, least_cost(nodes) * unit);
    let node = |stage: usize| {
        let [before, node, after] = [stage - 1, stage, stage + 1].map(name);
        format!(
            "agent {node}
  states off, ready, busy, done
  clocks x
  actions start, take, process weight {two}, send weight {two}
  invariant busy: x <= 4
  off -> ready on start
  ready -> busy on take if {before} does send reset x
  busy -> done on process if x >= 2
  done -> ready on send if {after} does take
end

"
        )
    };
    let all_nodes: String = (1..=nodes).map(node).collect();
    let all_idle =
        Vec::from_iter((0..=nodes + 1).map(|stage| format!("{} does idle", name(stage)))).join(" & ");
    format!(
        "agent Producer
  states ready, done
  clocks x
  actions produce weight {four}, send weight {two}
  ready -> done on produce if x >= 3
  done -> ready on send if Node1 does take reset x
end

{all_nodes}agent Consumer
  states off, ready, free
  clocks x
  actions start, take weight {two}, consume weight {four}
  off -> ready on start
  ready -> free on take if Node{nodes} does send reset x
  free -> ready on consume if x >= 2
end

-- In each step, someone acts.
environment Line
  states running
  actions run
  protocol running: run
  running -> running on run if !({all_idle})
end

proposition ProdReady: Producer.ready
proposition ProdSend: Producer.done
proposition ConsStart: Consumer.off
proposition ConsReady: Consumer.ready
proposition ConsFree: Consumer.free

formula phi1: forall F G !ConsReady
formula phi2: forall K[Producer] G[{least},{}) ConsFree
formula phi3: forall K[Producer] G (ProdSend -> K[Consumer] K[Producer] F[0,{}) ConsFree)
formula phi4: forall K[Consumer] G (ProdReady -> X[{four},{}) ProdSend)
formula phi5: forall G (ProdSend -> K[Consumer] K[Producer] (ConsStart | ConsReady))
",
        least + 1,
        least - four,
        four + 1
    )
}

fn trains(trains: usize, unit: u64) -> String {
    let each = |first: usize, between: &str, text: &dyn Fn(usize) -> String| {
        Vec::from_iter((first..=trains).map(text)).join(between)
    };
    let [approach, enter, leave, late, early] = [3, 5, 4, 28, 15].map(|weight| weight * unit);
    let agents = each(1, "\n", &|i| {
        format!(
            "agent Train{i}
  states away, waiting, tunnel
  clocks x
  actions approach weight {approach}, enter weight {enter}, leave weight {leave}
  invariant tunnel: x <= 6
  away -> waiting on approach if Controller does serve{i} reset x
  waiting -> tunnel on enter if Controller does serve{i} & x >= 2 reset x
  tunnel -> away on leave if Controller does serve{i} & x >= 2
end
"
        )
    });
    let actions = each(1, ", ", &|i| format!("serve{i}"));
    let rules = each(1, "", &|i| {
        format!(
            "  green -> green on serve{i} if Train{i} does approach | Train{i} does leave
  green -> red on serve{i} if Train{i} does enter reset y
  red -> red on serve{i} if Train{i} does approach
  red -> red on serve{i} if Train{i} does enter & y >= 5 reset y
  red -> green on serve{i} if Train{i} does leave
"
        )
    });
    let propositions = each(1, "", &|i| format!("proposition tunnel{i}: Train{i}.tunnel\n"));
    let apart = |j| Vec::from_iter((1..j).map(|i| format!("(!tunnel{i} | !tunnel{j})"))).join(" & ");
    let (exclusion, no_other) = (each(2, "\n  & ", &apart), each(2, " & ", &|j| format!("!tunnel{j}")));
    format!(
        "{agents}
-- It deals with one train in each step. Its fault: it takes the tunnel to be clear after 5 ticks, but a train may stay for 6.
environment Controller
  states green, red
  clocks y
  actions {actions}
  protocol green, red: {actions}
{rules}end

{propositions}
formula phi1: forall G[{late},inf) ({exclusion})
formula phi2: forall G[0,{early}) (tunnel1 -> K[Train1] G ({no_other}))
"
    )
}
