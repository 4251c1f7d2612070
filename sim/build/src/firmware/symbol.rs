//! Named sizes, and the table that lists the largest.

use std::cmp::Reverse;
use std::fmt::Write;

const MAX_ROW_COUNT: usize = 20;
const MAX_NAME_LENGTH: usize = 120;

/// A function, a static or a stack frame, with its size.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// The demangled name.
    pub name: String,
    pub bytes: u64,
}

impl Symbol {
    pub fn new(mangled_name: &str, bytes: u64) -> Self {
        Self { name: format!("{:#}", rustc_demangle::demangle(mangled_name)), bytes }
    }
}

/// Formats the largest of `symbols`, in descending order, under a heading with `memory_name`.
pub fn format_largest(memory_name: &str, symbols: impl Iterator<Item = Symbol>) -> String {
    let mut symbols: Vec<_> = symbols.collect();
    symbols.sort_by_key(|symbol| Reverse(symbol.bytes));
    let mut table = format!("Largest in {memory_name}, in bytes:");
    for Symbol { name, bytes } in symbols.into_iter().take(MAX_ROW_COUNT) {
        _ = write!(table, "\n{bytes:>9}  {name:.MAX_NAME_LENGTH$}");
    }
    table
}
