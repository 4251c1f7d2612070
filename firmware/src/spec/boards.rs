//! The six boards.

use tiltcade::Screen;

use super::sensors::Axis::{MinusY, MinusZ, PlusX, PlusY, PlusZ};
use super::sensors::{Bus, MotionSpec, Mounting, TouchMap, TouchSpec};
use super::types::{Link, SaveRegion, Scan, Signal, Spec, Variant, VideoTiming};

const KB: u32 = 1024;
const MB: u32 = 1024 * KB;
const MHZ: u32 = 1_000_000;
const FAST_I2C_HZ: u32 = 400_000;

/// The start of the `nvs` partition in Espressif's default table, which flashing does not
/// overwrite.
const ESP_SAVE: SaveRegion =
    SaveRegion { offset: 0x9000, page_bytes: 4 * KB, pages: 4, sector_bytes: 4 * KB };

const fn active_high(label: &'static str) -> Signal {
    Signal { label, is_active_high: true }
}

const fn active_low(label: &'static str) -> Signal {
    Signal { label, is_active_high: false }
}

/// Every board.
pub const ALL: [&Spec; 6] = [&F429_DISCO, &TAB5, &F103_ELITE, &WATCH, &ESP32, &ESP32C3];

impl Spec {
    /// Returns the board called `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|spec| spec.name == name)
    }
}

/// ST's STM32F429I-DISCO and -DISC1.
pub const F429_DISCO: Spec = Spec {
    name: "f429-disco",
    title: "STM32F429 Discovery",
    chip: "STM32F429ZI",
    cpu_hz: 168 * MHZ,
    flash_bytes: 2 * MB,
    ram_bytes: (192 + 64) * KB,
    target: "thumbv7em-none-eabihf",
    // The end of sector 10 and the start of sector 11. Before silicon revision 3, the LTDC's
    // traffic on PA12 corrupts reads from the second bank (ES0206).
    save: SaveRegion { offset: 880 * KB, page_bytes: 16 * KB, pages: 2, sector_bytes: 128 * KB },
    screen: Screen::color(240, 320),
    link: Link::Ltdc(VideoTiming {
        pixel_hz: 6 * MHZ,
        horizontal: Scan { sync: 10, back: 20, active: 240, front: 10 },
        vertical: Scan { sync: 2, back: 2, active: 320, front: 4 },
    }),
    touch: Some(TouchSpec {
        chip: "STMPE811",
        bus: Bus::I2c { hz: 100_000 },
        // ST's board support package has 15 counts to a column and 11 to a row.
        map: TouchMap { swaps_axes: false, across: [3870, 270], down: [3700, 180] },
    }),
    motion: Some(MotionSpec {
        is_gyroscope: true,
        chip: "L3GD20",
        bus: Bus::Spi { hz: 84 * MHZ / 16 },
        mounting: Mounting([PlusY, PlusX, PlusZ]),
    }),
    keys: &[active_high("USER")],
    led: Some(active_high("LD3")),
    can_switch_off: false,
    variants: &[
        Variant { name: "rev-d", about: "board revision D or later" },
        Variant { name: "rev-c", about: "up to revision C, where touch runs the other way up" },
    ],
};

/// M5Stack's Tab5.
pub const TAB5: Spec = Spec {
    name: "tab5",
    title: "M5Stack Tab5",
    chip: "ESP32-P4",
    cpu_hz: 360 * MHZ,
    flash_bytes: 16 * MB,
    ram_bytes: 768 * KB,
    target: "riscv32imafc-unknown-none-elf",
    save: ESP_SAVE,
    screen: Screen::color(1280, 720),
    link: Link::Dsi,
    touch: Some(TouchSpec {
        chip: "GT911/ST712x",
        bus: Bus::I2c { hz: FAST_I2C_HZ },
        // The panel is portrait, and its first row is the screen's last column.
        map: TouchMap { swaps_axes: true, across: [1279, -1], down: [0, 720] },
    }),
    motion: Some(MotionSpec {
        is_gyroscope: false,
        chip: "BMI270",
        bus: Bus::I2c { hz: FAST_I2C_HZ },
        // Gravity reads +X toward the portrait panel's right edge, and +Y toward its bottom edge.
        mounting: Mounting([MinusY, PlusX, MinusZ]),
    }),
    keys: &[],
    led: None,
    can_switch_off: true,
    variants: &[
        Variant { name: "rev3", about: "ESP32-P4 revision 3" },
        Variant { name: "rev1", about: "ESP32-P4 revision 1.x, as in the original Tab5" },
    ],
};

/// ALIENTEK's Elite, with its 2.8 inch panel module.
pub const F103_ELITE: Spec = Spec {
    name: "f103-elite",
    title: "ALIENTEK Elite",
    chip: "STM32F103ZE",
    cpu_hz: 72 * MHZ,
    flash_bytes: 512 * KB,
    ram_bytes: 64 * KB,
    target: "thumbv7m-none-eabi",
    save: SaveRegion { offset: 504 * KB, page_bytes: 2 * KB, pages: 4, sector_bytes: 2 * KB },
    screen: Screen::color(240, 320),
    // The panels' 66 ns write cycle needs at least five CPU cycles.
    link: Link::Fsmc { writes_per_second: 72 * MHZ / 5 },
    touch: Some(TouchSpec {
        chip: "XPT2046",
        bus: Bus::Spi { hz: MHZ },
        map: TouchMap { swaps_axes: false, across: [240, 3800], down: [200, 3700] },
    }),
    motion: None,
    keys: &[active_low("KEY0"), active_low("KEY1"), active_high("WK_UP")],
    led: Some(active_low("DS0")),
    can_switch_off: false,
    variants: &[],
};

/// A common hobby watch around an STM32F103C8.
pub const WATCH: Spec = Spec {
    name: "watch",
    title: "STM32 hobby watch",
    chip: "STM32F103C8",
    cpu_hz: 72 * MHZ,
    flash_bytes: 64 * KB,
    ram_bytes: 20 * KB,
    target: "thumbv7m-none-eabi",
    save: SaveRegion { offset: 62 * KB, page_bytes: KB, pages: 2, sector_bytes: KB },
    screen: Screen::mono(128, 64),
    link: Link::I2c { hz: FAST_I2C_HZ },
    touch: None,
    motion: Some(MotionSpec {
        is_gyroscope: false,
        chip: "MPU6050",
        bus: Bus::I2c { hz: FAST_I2C_HZ },
        // From the spirit level in the watch's usual firmware, assuming that its dot is a bubble.
        mounting: Mounting([PlusY, PlusX, PlusZ]),
    }),
    keys: &[active_low("Key3"), active_low("Key2"), active_low("Key1")],
    led: Some(active_low("LED")),
    can_switch_off: true,
    variants: &[
        Variant { name: "ssd1306", about: "the usual 0.96 inch OLED" },
        Variant { name: "sh1106", about: "the usual 1.3 inch OLED" },
    ],
};

/// An ESP32 with an SPI panel module.
pub const ESP32: Spec = Spec {
    name: "esp32",
    title: "ESP32 with an SPI panel",
    chip: "ESP32",
    cpu_hz: 240 * MHZ,
    flash_bytes: 4 * MB,
    ram_bytes: 520 * KB,
    target: "xtensa-esp32-none-elf",
    save: ESP_SAVE,
    screen: Screen::color(320, 240),
    link: Link::Spi { hz: 40 * MHZ },
    touch: Some(TouchSpec {
        chip: "XPT2046",
        bus: Bus::Spi { hz: 2 * MHZ },
        map: TouchMap { swaps_axes: true, across: [200, 3700], down: [240, 3800] },
    }),
    motion: None,
    keys: &[active_low("BOOT")],
    led: None,
    can_switch_off: false,
    variants: &[
        Variant { name: "module", about: "a loose ILI9341 module on wires" },
        Variant { name: "cyd", about: "the cheap yellow display, ESP32-2432S028R" },
        Variant { name: "cyd-st7789", about: "a cheap yellow display with an ST7789" },
    ],
};

/// An ESP32-C3 with the same module.
pub const ESP32C3: Spec = Spec {
    name: "esp32c3",
    title: "ESP32-C3 with an SPI panel",
    chip: "ESP32-C3",
    cpu_hz: 160 * MHZ,
    ram_bytes: 400 * KB,
    target: "riscv32imc-unknown-none-elf",
    variants: &[],
    ..ESP32
};
