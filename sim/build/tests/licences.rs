//! Every dependency, on any platform or board, has an acceptable licence.

use std::path::Path;

use cargo_metadata::{CargoOpt, MetadataCommand};
use spdx::{Expression, Licensee, ParseMode};

const WORKSPACES: [&str; 3] = [".", "firmware/boards", "firmware/boards/tab5-rev1"];
const PERMISSIVE_LICENCES: [&str; 10] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
];
/// The crates with other licences, which THIRD-PARTY.md lists. `""` means a `license-file`.
const EXCEPTIONS: [(&str, &str); 2] = [("option-ext", "MPL-2.0"), ("u8g2-fonts", "")];

/// Whether the SPDX `expression` can be satisfied with `PERMISSIVE_LICENCES` alone.
fn is_permissive(expression: &str) -> bool {
    let licensees = PERMISSIVE_LICENCES.map(|name| Licensee::parse(name).unwrap());
    // Older crates write `/` for `OR`, which only the lax mode accepts.
    Expression::parse_mode(expression, ParseMode::LAX).is_ok_and(|expression| {
        expression.evaluate(|requirement| {
            licensees.iter().any(|licensee| licensee.satisfies(requirement))
        })
    })
}

#[test]
fn or_requires_one_permissive_licence_and_and_requires_all() {
    for expression in ["MIT/Apache-2.0", "GPL-3.0-only OR MIT", "(Apache-2.0 OR MIT) AND Zlib"] {
        assert!(is_permissive(expression), "{expression}");
    }
    for expression in ["", "GPL-3.0-only", "(MIT OR Apache-2.0) AND MPL-2.0"] {
        assert!(!is_permissive(expression), "{expression}");
    }
}

#[test]
fn every_dependency_is_permissive_or_a_known_exception() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for workspace in WORKSPACES {
        let mut command = MetadataCommand::new();
        command.current_dir(repository.join(workspace)).features(CargoOpt::AllFeatures);
        for package in command.other_options(["--locked".into()]).exec().unwrap().packages {
            let (name, licence) = (package.name.as_str(), package.license.as_deref().unwrap_or(""));
            let is_acceptable = is_permissive(licence) || EXCEPTIONS.contains(&(name, licence));
            assert!(is_acceptable, "{workspace} depends on {name}, whose licence is {licence:?}");
        }
    }
}
