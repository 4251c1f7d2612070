use serde::{Deserialize, Serialize};

/// Text that is shown over the board, such as a compile error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub heading: String,
    /// Any number of lines, in a monospace font. Lines that do not fit are omitted.
    pub body: String,
    /// Selects the error colour.
    pub is_error: bool,
}
