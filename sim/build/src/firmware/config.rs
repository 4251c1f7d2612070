//! The crate, features and linker flags of each board's firmware.

use tiltcade_firmware::spec::{Spec, Variant};

/// The application's flash offset in Espressif's default partition table.
pub const ESP_PROGRAM_OFFSET: u32 = 0x1_0000;

/// esp-hal's minimum stack check reports no sizes. `MemoryMap::check_fit` replaces it.
const DISABLE_HAL_STACK_CHECK: &[(&str, &str)] =
    &[("ESP_HAL_CONFIG_ENSURE_MAIN_STACK_MINIMUM", "0")];

/// An MCU family, which determines the linker script, the image format and the flashing tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// STMicroelectronics STM32.
    Stm32,
    /// Espressif ESP32.
    Esp,
}

/// The build configuration of one variant of one board.
#[derive(Debug)]
pub struct BuildConfig {
    /// The board.
    pub board: &'static Spec,
    /// Its variant, if it has any.
    pub variant: Option<&'static Variant>,
    /// Its crate's directory under `firmware/boards`. The package is `tiltcade-DIRECTORY`.
    pub directory: &'static str,
    /// That crate's features.
    pub features: Vec<&'static str>,
    /// The environment variables that configure its HAL.
    pub environment: &'static [(&'static str, &'static str)],
    /// Its MCU family.
    pub family: Family,
}

impl BuildConfig {
    /// Returns the configuration of `variant`, or of the board's first variant if that is `None`.
    pub fn new(board: &'static Spec, variant: Option<&'static Variant>) -> Self {
        let variant = variant.or(board.variants.first());
        let variant_name = variant.map(|variant| variant.name);
        let mut config = Self {
            board,
            variant,
            directory: board.name,
            features: variant_name.into_iter().collect(),
            environment: &[],
            family: if board.chip.starts_with("ESP32") { Family::Esp } else { Family::Stm32 },
        };
        match (board.name, variant_name) {
            ("esp32" | "esp32c3", _) => {
                config.directory = "esp32";
                config.features.push(board.name);
                config.environment = DISABLE_HAL_STACK_CHECK;
            }
            ("tab5", Some("rev1")) => {
                config.directory = "tab5-rev1";
                config.environment = &[("ESP_HAL_CONFIG_MIN_CHIP_REVISION", "100")];
            }
            ("tab5", _) => config.environment = DISABLE_HAL_STACK_CHECK,
            _ => {}
        }
        config
    }

    /// The environment variables with which the engine compiles out features that the board lacks.
    pub(super) fn board_variables(&self) -> [(String, String); 6] {
        let Spec { screen, keys, touch, motion, .. } = self.board;
        [
            ("WIDTH", screen.width),
            ("HEIGHT", screen.height),
            ("COLOR", (!screen.is_mono).into()),
            ("KEYS", keys.len() as i32),
            ("TOUCH", touch.is_some().into()),
            ("GYROSCOPE", motion.is_some_and(|sensor| sensor.is_gyroscope).into()),
        ]
        .map(|(name, value)| (format!("TILTCADE_BOARD_{name}"), value.to_string()))
    }

    /// The `--chip` argument of probe-rs or espflash.
    pub(super) fn chip_name(&self) -> String {
        match self.family {
            Family::Stm32 => self.board.chip.into(),
            Family::Esp => self.board.chip.to_lowercase().replace('-', ""),
        }
    }

    /// The size in bytes of the flash region for the program.
    pub(super) fn program_capacity(&self) -> u32 {
        match self.family {
            Family::Stm32 => self.board.save.first_sector(),
            Family::Esp => self.board.flash_bytes - ESP_PROGRAM_OFFSET,
        }
    }

    pub(super) fn linker_script_flag(&self) -> &'static str {
        match self.family {
            Family::Stm32 => "-Clink-arg=-Tlink.x",
            Family::Esp => "-Clink-arg=-Tlinkall.x",
        }
    }

    /// These flags also make LLVM's `prologepilog` pass report each function's stack frame size,
    /// from the linker or the compiler, whichever generates the machine code.
    pub(super) fn link_flags(&self) -> &'static [&'static str] {
        match self.family {
            // Linker-plugin LTO removes 3 KB more dead code than rustc's LTO alone.
            Family::Stm32 => &[
                "-Clinker-plugin-lto",
                "-Clink-arg=--icf=all",
                "-Clink-arg=-O2",
                "-Clink-arg=-mllvm=-pass-remarks-analysis=prologepilog",
                "-Wlinker-messages",
            ],
            Family::Esp => &["-Cremark=prologepilog"],
        }
    }
}
