//! Timed agents, through the library.

mod agreement;
mod oracle;
mod random;
