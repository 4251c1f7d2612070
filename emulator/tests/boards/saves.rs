//! The store on each board's flash, under power cuts, wear and other programs' data.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tiltcade::board::{MAX_RECORD_LEN, Store};
use tiltcade_emulator::{
    boards::{EmulatedBoard, Faults, Setup},
    chips::{
        Flash, FlashKind, SimulationContext,
        hal::{FlashPages, Shared, shared},
    },
};
use tiltcade_firmware::{
    Board,
    spec::{self, ESP32, F103_ELITE, F429_DISCO, Spec, WATCH},
    store::FlashStore,
};

use crate::SEED;

const KEY_COUNT: u32 = 3;

/// The value of the `index`th save, which goes under the key `index % KEY_COUNT`.
fn generate_value(index: u32) -> Vec<u8> {
    let len = [MAX_RECORD_LEN, 5, 150][(index % KEY_COUNT) as usize];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(index.into());
    (0..len).map(|_| random.random()).collect()
}

fn save_value(store: &mut dyn Store, index: u32) -> bool {
    store.save(index % KEY_COUNT, &generate_value(index), true)
}

fn load_value(store: &mut dyn Store, key: u32) -> Option<Vec<u8>> {
    let mut buffer = [0; MAX_RECORD_LEN];
    store.load(key, &mut buffer).map(|len| buffer[..len].to_vec())
}

/// Opens only the store, because booting a whole board for each of 100,000 cuts is too slow.
type OpenStore = fn(Shared<Flash>) -> Box<dyn Store>;

fn cut_power_at_every_byte(spec: &Spec, kind: FlashKind, open: OpenStore) {
    let power_on = |contents: &[u8], power_cut_at: Option<u64>, seed| {
        let context = SimulationContext::new(seed, Faults { power_cut_at, ..Faults::default() });
        let flash = shared(Flash::new(&context, kind, spec.save.bytes() as usize, contents));
        (open(flash.clone()), flash, context)
    };
    let (mut contents, mut erases, mut cuts) = (Vec::new(), 0, 0);
    let mut stored = [const { None }; KEY_COUNT as usize];
    let mut index = 0;
    while erases < 2 * u64::from(spec.save.pages) {
        let (mut store, uninterrupted, context) = power_on(&contents, None, SEED);
        assert!(save_value(&mut *store, index));
        let new = Some(generate_value(index));

        for cut in 0..uninterrupted.borrow().bytes_changed() {
            cuts += 1;
            let (mut store, interrupted, _) = power_on(&contents, Some(cut), cuts);
            save_value(&mut *store, index);
            assert!(!interrupted.borrow().has_power());

            let (mut store, ..) = power_on(interrupted.borrow().bytes(), None, SEED);
            for (key, old) in (0..).zip(&stored) {
                let actual = load_value(&mut *store, key);
                let survived = actual == *old || (key == index % KEY_COUNT && actual == new);
                assert!(survived, "{}: key {key} after byte {cut} of save {index}", spec.name);
            }
            let is_usable =
                save_value(&mut *store, index) && load_value(&mut *store, index % KEY_COUNT) == new;
            assert!(is_usable, "{}: no saving after byte {cut} of save {index}", spec.name);
        }

        contents = uninterrupted.borrow().bytes().to_vec();
        stored[(index % KEY_COUNT) as usize] = new;
        erases += context.counters().flash_erases;
        index += 1;
    }
    println!("{}: {cuts} cuts in {index} saves", spec.name);
}

#[test]
fn the_watch_survives_a_power_cut_at_every_byte() {
    cut_power_at_every_byte(&WATCH, FlashKind::STM32F1, |flash| {
        let pages = FlashPages::<{ WATCH.save.page_bytes as usize }>(flash);
        Box::new(FlashStore::uncached(pages, 0..WATCH.save.bytes()))
    });
}

#[test]
fn the_elite_survives_a_power_cut_at_every_byte() {
    cut_power_at_every_byte(&F103_ELITE, FlashKind::STM32F1, |flash| {
        let pages = FlashPages::<{ F103_ELITE.save.page_bytes as usize }>(flash);
        Box::new(FlashStore::new(pages, 0..F103_ELITE.save.bytes()))
    });
}

#[test]
fn the_discovery_survives_a_power_cut_at_every_byte() {
    cut_power_at_every_byte(&F429_DISCO, FlashKind::STM32F4, |flash| {
        let pages = FlashPages::<{ F429_DISCO.save.page_bytes as usize }>(flash);
        Box::new(FlashStore::new(pages, 0..F429_DISCO.save.bytes()))
    });
}

#[test]
fn espressif_boards_survive_a_power_cut_at_every_byte() {
    assert_eq!([spec::ESP32C3.save, spec::TAB5.save], [ESP32.save; 2]);
    cut_power_at_every_byte(&ESP32, FlashKind::SERIAL, |flash| {
        let pages = FlashPages::<{ ESP32.save.page_bytes as usize }>(flash);
        Box::new(FlashStore::new(pages, 0..ESP32.save.bytes()))
    });
}

#[test]
fn save_persists_across_power_cycles_and_takes_flash_time() {
    for spec in spec::ALL {
        let mut board = EmulatedBoard::new(Setup::new(spec, SEED));
        assert_eq!(load_value(board.store(), 0), None, "{}", spec.name);
        assert!(save_value(board.store(), 0) && board.counters().flash_nanos > 0, "{}", spec.name);

        let (flash, faults) =
            (board.flash(), Faults { power_cut_at: Some(99), ..Faults::default() });
        let mut board =
            EmulatedBoard::new(Setup { flash: &flash, faults, ..Setup::new(spec, SEED) });
        assert_eq!(load_value(board.store(), 0), Some(generate_value(0)), "{}", spec.name);
        assert!(!save_value(board.store(), KEY_COUNT) && !board.is_powered(), "{}", spec.name);
    }
}

#[test]
fn foreign_flash_reads_as_empty_and_is_unchanged_if_it_refuses_a_save() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    for spec in spec::ALL {
        let len = spec.save.bytes() as usize;
        let noise = (0..len).map(|_| random.random()).collect();
        let text = b"Another program's settings. ".iter().copied().cycle().take(len).collect();
        let half_blank =
            (0..len).map(|index| if index % 512 < 256 { 0xFF } else { 0x5A }).collect();
        for flash in [vec![0; len], noise, text, half_blank] {
            let mut board = EmulatedBoard::new(Setup { flash: &flash, ..Setup::new(spec, SEED) });
            assert_eq!(load_value(board.store(), 0), None, "{}", spec.name);
            if !save_value(board.store(), 0) {
                assert!(board.flash() == flash, "{}: a refused save changed the flash", spec.name);
                board.store().erase_all();
            }
            for index in 0..30 {
                assert!(save_value(board.store(), index), "{}: save {index}", spec.name);
                assert_eq!(
                    load_value(board.store(), index % KEY_COUNT),
                    Some(generate_value(index)),
                    "{}",
                    spec.name
                );
            }
        }
    }
}

#[test]
fn worn_flash_may_refuse_a_save_but_never_loses_a_value() {
    for spec in spec::ALL {
        let faults = Faults { worn_flash: true, ..Faults::default() };
        let mut board = EmulatedBoard::new(Setup { faults, ..Setup::new(spec, SEED) });
        let (mut refusals, mut stored) = (0, [const { None }; KEY_COUNT as usize]);
        // A save averages 150 bytes, so this wraps around the region more than twice.
        for index in 0..spec.save.bytes() / 60 {
            let is_saved = save_value(board.store(), index);
            refusals += u32::from(!is_saved);
            if is_saved {
                stored[(index % KEY_COUNT) as usize] = Some(generate_value(index));
            }
            let actual = [0, 1, 2].map(|key| load_value(board.store(), key));
            assert_eq!(actual, stored, "{}: save {index}", spec.name);
        }
        assert!(refusals > 0, "{}: wear caused no failed save", spec.name);
    }
}
