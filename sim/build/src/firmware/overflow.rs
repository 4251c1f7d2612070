//! Parses the linker's region overflow errors.

/// The number of bytes by which a program exceeds a memory region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overflow {
    Ram(u64),
    Flash(u64),
}

impl Overflow {
    /// Returns the largest overflow in `diagnostics` from LLD or GNU ld. Flash has priority over RAM.
    pub fn parse(diagnostics: &str) -> Option<Self> {
        diagnostics.lines().filter_map(Self::parse_line).max()
    }

    fn parse_line(line: &str) -> Option<Self> {
        let (prefix, suffix) = line.split_once(" overflowed by ")?;
        let bytes = suffix.split(' ').next()?.parse().ok()?;
        let region = prefix.rsplit_once("region ")?.1.to_lowercase();
        let is_flash = region.contains("flash") || region.contains("rom");
        Some(if is_flash { Self::Flash(bytes) } else { Self::Ram(bytes) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lld_and_gnu_ld_errors_are_parsed() {
        let lld = "error: section '.bss' will not fit in region 'RAM': overflowed by 90 bytes\n\
                   error: section '.uninit' will not fit in region 'RAM': overflowed by 96 bytes";
        assert_eq!(Overflow::parse(lld), Some(Overflow::Ram(96)));
        let gnu = "ld: region `drom_seg' overflowed by 12 bytes";
        assert_eq!(Overflow::parse(gnu), Some(Overflow::Flash(12)));
        assert_eq!(Overflow::parse("error: undefined symbol: main"), None);
    }
}
