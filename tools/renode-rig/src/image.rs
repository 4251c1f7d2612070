//! Firmware images: building them, and their symbols.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol, SymbolKind};
use serde::Deserialize;

/// The checkout that the rig belongs to.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// An ELF file that `tiltcade build` made.
pub struct Image {
    pub(crate) path: PathBuf,
    pub(crate) stack: Range<u32>,
    pub(crate) seed_address: u32,
    /// Start addresses and names, sorted by address.
    functions: Vec<(u32, String)>,
}

impl Image {
    /// Runs `tiltcade build` with these arguments.
    pub fn build(arguments: &[&str]) -> Result<Self> {
        Self::build_with(arguments, &[])
    }

    /// The same, from another copy of the sources, into that copy's own `target` directory.
    pub fn build_from(sources: &Path, arguments: &[&str]) -> Result<Self> {
        let target = sources.join("target");
        Self::build_with(arguments, &[("TILTCADE_SOURCE", sources), ("CARGO_TARGET_DIR", &target)])
    }

    fn build_with(arguments: &[&str], environment: &[(&str, &Path)]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Built {
            elf: PathBuf,
        }
        let own_target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        let output = Command::new(env!("CARGO"))
            .current_dir(ROOT)
            .args(["run", "--package=tiltcade-sim", "--target-dir"])
            .arg(own_target)
            .args(["--", "build", "--json"])
            .args(arguments)
            .envs(environment.iter().copied())
            .stderr(Stdio::piped())
            .output()
            .context("cannot start cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`tiltcade build` failed:\n{stderr}");
        Self::open(&serde_json::from_slice::<Built>(&output.stdout)?.elf)
    }

    /// Reads an image that is already built.
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        let address = |name| {
            let symbol = file.symbol_by_name(name).with_context(|| format!("it has no {name}"));
            symbol.map(|symbol| symbol.address() as u32)
        };
        let mut functions = Vec::new();
        for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
            // The lowest bit only marks Thumb code.
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            functions.push((symbol.address() as u32 & !1, name));
        }
        functions.sort();
        Ok(Self {
            path: std::path::absolute(path)?,
            stack: address("_stack_end")?..address("_stack_start")?,
            seed_address: address("TILTCADE_SEED")?,
            functions,
        })
    }

    pub(crate) fn find_function(&self, address: u32) -> &str {
        let before = self.functions.partition_point(|function| function.0 <= address);
        self.functions[..before].last().map_or("no function", |function| &function.1)
    }

    /// Sums the `[address, instruction_count]` pairs of `blocks` by function, in descending order.
    pub(crate) fn sum_by_function(&self, blocks: &[[u32; 2]]) -> Vec<(String, u32)> {
        let mut totals = HashMap::<&str, u32>::new();
        for &[address, instructions] in blocks {
            *totals.entry(self.find_function(address)).or_default() += instructions;
        }
        let mut totals: Vec<_> = totals.into_iter().map(|(name, sum)| (name.into(), sum)).collect();
        totals.sort_by(|a: &(String, u32), b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        totals
    }
}
