//! Many tables write the limit for a time-out. Where no limit is stated, such a cell looks like a success.

/// The limit that the longest times seem to be, and how many of the `bare` ones reach it. Those are the times of
/// which nothing else says that they are successes.
pub(super) fn likely(times: &[f64], bare: &[f64], names_timeouts: bool) -> Option<(f64, usize)> {
    let longest = times.iter().copied().reduce(f64::max)?;
    // A system is stopped a little after its limit.
    let round = (longest / 10.0).floor() * 10.0;
    let limit = if longest <= round * 1.01 { round } else { longest };
    let reached = bare.iter().filter(|&&time| time >= limit).count();
    // In a table of whole seconds, a small number may well stand several times.
    let is_fine = times.iter().any(|time| time.fract() != 0.0);
    let is_far_ahead = times.iter().all(|&time| time >= limit || time <= limit / 2.0);
    let is_alone =
        !names_timeouts && longest == round && times.iter().all(|&it| it >= limit || it <= limit / 20.0);
    let enough = if limit >= 60.0 && is_alone {
        1
    } else if limit >= 30.0 && (is_fine || is_far_ahead) {
        2
    } else {
        3
    };
    let stands_out = match limit.fract() == 0.0 {
        true => limit >= 5.0 || limit >= 1.0 && is_fine && !names_timeouts,
        false => (limit * 4.0).fract() == 0.0 && reached < times.len() && !names_timeouts,
    };
    (stands_out && reached >= enough).then_some((limit, reached))
}
