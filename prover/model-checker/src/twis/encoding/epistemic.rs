//! The duals of knowledge. Each use takes a path of its own, to a state that the agents cannot tell from this one.

use super::paths::View;
use super::terms::Bit;
use super::{Encoder, Need, Row};
use crate::halt::Work;
use crate::twis::formula::{Id, Relation};

impl Encoder<'_> {
    pub(super) fn possible(
        &mut self,
        path: usize,
        relation: &Relation,
        operand: Id,
        need: Need,
    ) -> Work<Row> {
        let positions = self.paths[path].positions.clone();
        if need == Need::Once {
            let members = relation.coalitions.concat();
            let here = self.unknown_views(&members);
            let holds = self.elsewhere(&here, relation, operand)?;
            let row = positions.iter().map(|position| {
                let is_here = self.same(&members, &position.views, &here);
                self.terms.all([is_here, holds])
            });
            return Ok(row.collect());
        }
        let mut row = vec![Bit::FALSE; positions.len()];
        for at in 0..if need == Need::Start { 1 } else { row.len() } {
            row[at] = self.elsewhere(&positions[at].views, relation, operand)?;
        }
        Ok(row)
    }

    /// A chain of fewer than k links is one of k that rests for a while.
    fn elsewhere(&mut self, here: &[View], relation: &Relation, operand: Id) -> Work<Bit> {
        let links = if relation.is_transitive { self.bound } else { 1 };
        let (members, mut here) = (relation.coalitions.concat(), here.to_vec());
        let mut parts = vec![Bit::from(links > 0)];
        for link in 1..=links {
            let (path, there) = (self.path()?, self.unknown_views(&members));
            let holds = if link == links {
                self.row(operand, path, Need::Once)?
            } else {
                vec![Bit::TRUE; self.bound + 1]
            };
            let is_there = Vec::from_iter(self.paths[path].positions.clone().iter().map(|position| {
                let is_same = self.same(&members, &position.views, &there);
                self.terms.all([position.is_reached, is_same])
            }));
            let alike =
                Vec::from_iter(relation.coalitions.iter().map(|agents| self.same(agents, &there, &here)));
            parts.extend([self.terms.meet(&is_there, &holds), self.terms.any(alike)]);
            here = there;
        }
        Ok(self.terms.all(parts))
    }
}
