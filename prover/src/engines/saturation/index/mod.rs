//! Term indexes: every search for a partner goes through one.

mod codeword;
mod discrimination;
mod fingerprint;
mod prefetch;
#[cfg(test)]
mod tests;

pub(crate) use discrimination::DiscriminationTree;
pub(crate) use fingerprint::{FingerprintIndex, List, Relation};
pub(crate) use prefetch::ahead;
