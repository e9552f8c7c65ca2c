//! Second-order matching of several equations at once, by Huet's projections and imitations.

use crate::engines::higher_order::lambda::{Term, Terms, View};

/// For a clause with literals `F @ s1 != t1`, `F @ s2 != t2` and so on, a value of `F` that makes them all false.
pub(super) fn interpolate(terms: &mut Terms, variable: Term, matrix: Term) -> Option<Term> {
    let (parameters, mut points, mut values) = (terms.parameters(terms.ty(variable)), Vec::new(), Vec::new());
    for literal in terms.flattened(false, matrix) {
        let View::Not(atom) = terms.view(literal) else { continue };
        let View::Equal(left, right) = terms.view(atom) else { continue };
        let (call, value) = if terms.head(left) == variable { (left, right) } else { (right, left) };
        if terms.head(call) == variable && !terms.is_function(call) {
            points.push(terms.arguments(call));
            values.push(value);
        }
    }
    // A single equation is left to plain matching, which tries several solutions.
    let body = (points.len() > 1).then(|| body(terms, &parameters, &points, &values))??;
    (!terms.free_variables(body).contains(&variable)).then(|| terms.lambda(&parameters, body))
}

/// A term over the parameters that has these values at these points.
fn body(terms: &mut Terms, parameters: &[Term], points: &[Vec<Term>], values: &[Term]) -> Option<Term> {
    terms.tick((parameters.len() + 4 * values.len()) as u64);
    terms.check().ok()?;
    let fits = |&at: &usize| points.iter().zip(values).all(|(point, &value)| point[at] == value);
    if let Some(at) = (0..parameters.len()).find(fits) {
        return Some(parameters[at]);
    }
    let head = terms.head(values[0]);
    if values.iter().any(|&value| terms.head(value) != head) {
        return None;
    }
    let rows = Vec::from_iter(values.iter().map(|&value| terms.arguments(value)));
    let column = |at: usize| body(terms, parameters, points, &Vec::from_iter(rows.iter().map(|row| row[at])));
    let arguments = (0..rows[0].len()).map(column).collect::<Option<Vec<_>>>()?;
    Some(terms.apply(head, &arguments))
}
