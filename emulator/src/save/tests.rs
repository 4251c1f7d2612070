use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiltcade_firmware::spec::{ESP32, ESP32C3, WATCH};

use super::*;

fn create_pages(board: &Spec, byte: u8) -> Vec<u8> {
    vec![byte; board.save.bytes() as usize]
}

#[test]
fn missing_file_is_empty_and_written_file_round_trips() {
    let directory = tempfile::tempdir().unwrap();
    let file = SaveFile::new(&directory.path().join("new/watch.save"), &WATCH);
    assert!(file.read().unwrap().is_empty());
    file.update(|_| Ok(create_pages(&WATCH, 7))).unwrap();
    assert_eq!(file.read().unwrap(), create_pages(&WATCH, 7));
}

#[test]
fn invalid_file_is_reported_and_never_overwritten() {
    let valid = format::encode(&ESP32, &create_pages(&ESP32, 1));
    let changed = |index: usize| [&valid[..index], &[2], &valid[index + 1..]].concat();
    let directory = tempfile::tempdir().unwrap();
    let file = SaveFile::new(&directory.path().join("save"), &ESP32);
    for (contents, cause) in [
        (b"my notes".to_vec(), "not a Tiltcade save"),
        (changed(16), "newer version of Tiltcade: format 2"),
        (changed(100), "checksum mismatch: expected"),
        (valid[..valid.len() - 1].to_vec(), "checksum mismatch: expected"),
        (valid[..18].to_vec(), "truncated to 18 bytes"),
        (valid[..30].to_vec(), "truncated to 30 bytes"),
        (valid[..55].to_vec(), "truncated to 55 bytes"),
        (format::encode(&ESP32, &[0; 4]), "bytes of flash, found 4"),
        (format::encode(&ESP32C3, &create_pages(&ESP32C3, 1)), "a save of esp32c3"),
    ] {
        fs::write(file.path(), &contents).unwrap();
        let error = file.update(|_| Ok(create_pages(&ESP32, 3))).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(file.path()).unwrap(), contents);
    }
}

#[test]
fn a_failed_write_leaves_the_old_save() {
    let directory = tempfile::tempdir().unwrap();
    let file = SaveFile::new(&directory.path().join("save"), &WATCH);
    file.update(|_| Ok(create_pages(&WATCH, 1))).unwrap();
    assert!(matches!(file.update(|_| Err(Error::StoreFull)), Err(Error::StoreFull)));
    // A directory at the temporary file's path makes the write fail.
    fs::create_dir(file.get_sibling_path("new")).unwrap();
    assert!(matches!(file.update(|_| Ok(create_pages(&WATCH, 2))), Err(Error::Io(_))));
    assert_eq!(file.read().unwrap(), create_pages(&WATCH, 1));
}

#[test]
fn concurrent_updates_are_serialized() {
    let directory = tempfile::tempdir().unwrap();
    let file = SaveFile::new(&directory.path().join("save"), &WATCH);
    let count = |old: &[u8]| Ok(create_pages(&WATCH, old.first().map_or(1, |count| count + 1)));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| file.update(count).unwrap()));
        }
    });
    assert_eq!(file.read().unwrap(), create_pages(&WATCH, 40));
}

#[test]
fn truncation_or_a_bit_flip_is_detected_at_every_offset() {
    let valid = format::encode(&WATCH, &create_pages(&WATCH, 0xFF));
    for index in 0..valid.len() {
        let mut corrupted = valid.clone();
        corrupted[index] ^= 1 << (index % 8);
        assert!(format::decode(&WATCH, &corrupted).is_err(), "bit flip at {index}");
        assert!(format::decode(&WATCH, &valid[..index]).is_err(), "truncation at {index}");
    }
}

fn generate_flash() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), WATCH.save.bytes() as usize)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 256,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn flash_pages_round_trip(flash in generate_flash()) {
        let file = format::encode(&WATCH, &flash);
        prop_assert_eq!(format::decode(&WATCH, &file).unwrap(), &flash[..]);
    }

    #[test]
    fn any_corrupted_byte_is_detected(
        flash in generate_flash(),
        index: prop::sample::Index,
        mask in 1..=u8::MAX,
    ) {
        let mut file = format::encode(&WATCH, &flash);
        *index.get_mut(&mut file) ^= mask;
        prop_assert!(format::decode(&WATCH, &file).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The edits are in or near the header, which is the only part that is parsed.
    #[test]
    fn edited_file_with_a_valid_checksum_gives_whole_pages_or_a_printable_error(
        start in 0..80_usize,
        removed_length in prop::option::weighted(0.9, 0..4_usize),
        inserted in vec(any::<u8>(), 0..4),
    ) {
        let mut file = format::encode(&WATCH, &create_pages(&WATCH, 0xFF));
        file.truncate(file.len() - size_of::<u64>());
        let end = removed_length.map_or(file.len(), |length| start + length);
        file.splice(start..end, inserted);
        file.extend(xxhash_rust::xxh3::xxh3_64(&file).to_le_bytes());
        match format::decode(&WATCH, &file) {
            Ok(flash) => prop_assert_eq!(flash.len(), WATCH.save.bytes() as usize),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
