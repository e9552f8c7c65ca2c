//! A long search outgrows the processor's caches, and then mostly waits for memory, unless it asks for that early.

/// So many loads can be under way at once.
const DISTANCE: usize = 12;

/// The items, each of which `fetch` has seen some time before.
#[inline]
pub(crate) fn ahead<T>(items: &[T], fetch: impl Fn(&T)) -> impl Iterator<Item = &T> {
    let (first, later) = items.split_at(items.len().min(DISTANCE));
    first.iter().for_each(&fetch);
    let mut later = later.iter();
    items.iter().inspect(move |_| later.next().map_or((), &fetch))
}
