//! The console's settings, which are stored in the same record format as a game's.

use super::record::{Record, WritePriority};
use crate::input::calibration::{Calibration, clamp_raw_point};
use crate::render::PictureFix;
use crate::{Language, Point};

/// The record's name. It is not a valid game name.
pub const NAME: &str = "";

/// The notes hold the calibration's three points in this many bytes, then the reference mirror.
const CALIBRATION_LEN: usize = 12;

impl Record {
    const LANGUAGE: usize = 0;
    pub(crate) const MIRROR: usize = 1;
    pub(crate) const COLORS: usize = 2;
    pub(crate) const AXES: usize = 3;

    pub(crate) fn language(&self) -> Option<Language> {
        [None, Some(Language::English), Some(Language::Chinese)]
            .get(usize::from(self.settings[Self::LANGUAGE]))
            .copied()?
    }

    pub(crate) fn set_language(&mut self, language: Language) {
        self.settings[Self::LANGUAGE] = language as u8 + 1;
        self.mark_dirty(WritePriority::Now);
    }

    pub(crate) fn cycle_setting(&mut self, setting: usize, count: u8) {
        self.settings[setting] = self.settings[setting].wrapping_add(1) % count;
        self.mark_dirty(WritePriority::Now);
    }

    pub(crate) fn picture_fix(&self) -> PictureFix {
        PictureFix { mirror: self.settings[Self::MIRROR], colors: self.settings[Self::COLORS] }
    }

    pub(crate) fn calibration(&self) -> Calibration {
        let mut calibration = Calibration::default();
        for (point, &[x0, x1, y0, y1]) in calibration.0.iter_mut().zip(self.notes().as_chunks().0) {
            *point = clamp_raw_point(Point::new(
                i16::from_le_bytes([x0, x1]).into(),
                i16::from_le_bytes([y0, y1]).into(),
            ));
        }
        calibration
    }

    /// The Mirror value at which calibrated touch agrees with the picture. At any other value, touch
    /// is mirrored by the difference.
    ///
    /// A record without this value was written by a version in which Mirror did not affect touch.
    /// The player then either calibrated, or chose Mirror for a mirrored panel, so touch already
    /// agrees. The exception is a board without keys, where the player may have been unable to
    /// revert Mirror.
    pub(crate) fn reference_mirror(&self, has_keys: bool) -> u8 {
        match self.notes().get(CALIBRATION_LEN) {
            Some(&mirror) => mirror,
            None if self.notes().is_empty() && !has_keys => 0,
            None => self.settings[Self::MIRROR],
        }
    }

    pub(crate) fn set_calibration(&mut self, calibration: &Calibration, reference_mirror: u8) {
        let mut bytes = [reference_mirror; CALIBRATION_LEN + 1];
        for (bytes, point) in bytes.as_chunks_mut().0.iter_mut().zip(&calibration.0) {
            *bytes = (point.x as u32 & 0xFFFF | (point.y as u32) << 16).to_le_bytes();
        }
        self.set_notes(&bytes);
        self.mark_dirty(WritePriority::Now);
    }

    /// The number of times that the player has freed space. It is stored in the `best` field, and
    /// tells a merge that records were erased deliberately.
    #[cfg(feature = "inspect")]
    pub(crate) fn erase_count(&self) -> u32 {
        self.best
    }

    pub(crate) fn increment_erase_count(&mut self) {
        self.best = self.best.wrapping_add(1);
    }
}
