//! Checks that the tutorial's listings equal this crate's code.

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const FILES: [&str; 3] = [
    include_str!("../examples/steer.rs"),
    include_str!("../src/lib.rs"),
    include_str!("replay.rs"),
];

fn extract_listings() -> Vec<&'static str> {
    PAGE.split("```").filter_map(|block| block.strip_prefix("rust")).map(str::trim).collect()
}

#[test]
fn every_listing_is_compiled_code() {
    for listing in extract_listings() {
        assert!(FILES.iter().any(|file| file.contains(listing)), "no file has:\n{listing}");
    }
}

#[test]
fn every_line_of_the_code_is_listed() {
    let listings = extract_listings();
    let listed: Vec<_> = listings.iter().flat_map(|block| block.lines()).map(str::trim).collect();
    for line in FILES.iter().flat_map(|file| file.lines()) {
        assert!(listed.contains(&line.trim()), "the tutorial lacks: {line}");
    }
}

#[test]
fn the_sprite_equals_the_templates() {
    let actual: &[u8] = include_bytes!("../assets/ghost.png");
    assert_eq!(actual, include_bytes!("../../../sim/build/template/assets/ghost.png"));
}
