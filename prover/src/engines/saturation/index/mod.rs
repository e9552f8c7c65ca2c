//! Term indexes: every search for a partner goes through one.

mod codeword;
mod discrimination;
mod fingerprint;
#[cfg(test)]
mod tests;

pub(crate) use discrimination::DiscriminationTree;
pub(crate) use fingerprint::{FingerprintIndex, List, Relation};
