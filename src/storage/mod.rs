//! The format of saved records. A board's [`Store`](crate::board::Store) holds their bytes.

#[cfg(feature = "inspect")]
pub mod merge;
pub mod record;
pub mod settings;
