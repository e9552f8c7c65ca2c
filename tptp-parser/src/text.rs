//! Where bytes become text, for every reader in the workspace.

use std::borrow::Cow;

/// The text of a file: UTF-8, unless a byte order mark says UTF-16. Sound UTF-8 is borrowed.
///
/// A malformed byte becomes U+FFFD. That does no harm in a comment, but could make two names one, so a reader must
/// refuse that character in a name.
///
/// ```
/// assert_eq!(tptp_parser::decode(b"\xFF\xFEp\0"), "p");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
