//! Converts each tick's [`Reading`] to an [`Input`].

use super::calibration::{Calibration, mirror_point};
use super::direction::Direction;
use super::drag::{MAX_DRAG_TILT, compute_drag_radius};
use super::state::Input;
use super::tilt::TiltEstimator;
use super::touch::TouchFilter;
use super::units::DEGREE;
use super::vector::{clamp_norm, max_norm};
use crate::board::{Hardware, Motion, Reading, Touch};
use crate::board_config::{MAY_HAVE_GYROSCOPE, MAY_HAVE_TOUCH};
use crate::{Point, Screen};

/// The threshold of `Input::direction`, at which the lateral component of gravity is 0.3 g.
const DIRECTION_TILT: i32 = 35 * DEGREE / 2;

/// Added to the current direction's tilt, so that noise does not toggle the direction.
const HYSTERESIS: i32 = 3 * DEGREE / 2;

/// A chip is treated as absent after this many ticks without a response.
const CHIP_TIMEOUT_TICKS: u8 = 10;

/// A rate, in thousandths of a degree per second, that a hand cannot sustain. A gyroscope that
/// reports more is saturated, and is treated as unresponsive.
const SATURATION_RATE: i32 = 450_000;

/// When a drag is mapped to tilt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    Never,
    WithoutSensor,
}

#[derive(Clone, Default)]
pub struct Mapper {
    pub input: Input,
    pub tilt_estimator: TiltEstimator,
    pub calibration: Calibration,
    /// How touch is [mirrored](mirror_point) after calibration, to follow the picture.
    pub touch_mirror: u8,
    /// Bit 0 reverses the sensor's x, bit 1 its y, and bit 2 then swaps the two.
    pub axes: u8,
    pub touch_filter: TouchFilter,
    /// The remaining ticks until each chip times out.
    touch_timeout_ticks: u8,
    motion_timeout_ticks: u8,
    /// The centre of the virtual joystick.
    drag_origin: Point,
}

impl Mapper {
    pub fn has_touch(&self) -> bool {
        self.touch_timeout_ticks > 0
    }

    pub fn has_tilt(&self) -> bool {
        self.motion_timeout_ticks > 0
    }

    pub fn is_levelling(&self) -> bool {
        self.has_tilt() && self.tilt_estimator.is_waiting()
    }

    pub fn update(&mut self, reading: &Reading, hardware: &Hardware, drag: Drag) {
        let update_timeout = |remaining: u8, is_unresponsive| {
            if is_unresponsive { remaining.saturating_sub(1) } else { CHIP_TIMEOUT_TICKS }
        };
        self.touch_timeout_ticks =
            update_timeout(self.touch_timeout_ticks, reading.touch == Touch::Silent);
        let is_saturated = MAY_HAVE_GYROSCOPE
            && matches!(reading.motion, Motion::Turn { rate, .. } if max_norm(rate) > SATURATION_RATE);
        self.motion_timeout_ticks = update_timeout(
            self.motion_timeout_ticks,
            reading.motion == Motion::Silent || is_saturated,
        );

        let input = &mut self.input;
        input.keys = hardware.keys;
        input.key_a.debounce(reading.keys[0]);
        input.next.debounce(reading.keys[1]);
        input.back.debounce(reading.keys[2]);
        if MAY_HAVE_TOUCH {
            let screen = hardware.screen;
            // A missed response is not a release, which would place a stone or activate a button.
            if reading.touch != Touch::Silent || self.touch_timeout_ticks == 0 {
                self.touch_filter.update(reading.touch, screen);
            }
            let raw_position = self.touch_filter.position();
            input.touch.update(raw_position.is_some());
            input.pointer = raw_position.map_or(input.pointer, |raw| {
                let point = screen.area().nearest(self.calibration.correct_point(raw, screen));
                mirror_point(point, self.touch_mirror, screen)
            });
        }

        let is_dragging = MAY_HAVE_TOUCH && drag == Drag::WithoutSensor && !self.has_tilt();
        self.input
            .action
            .update(self.input.key_a.is_pressed() || self.input.touch.is_pressed() && !is_dragging);
        if self.has_tilt() {
            self.tilt_estimator.update(reading.motion);
            self.input.tilt = self.remap_axes(self.tilt_estimator.tilt);
            self.input.turn_rate = self.remap_axes(self.tilt_estimator.turn_rate);
        } else {
            // A sensor that recovers has missed some rotation, so its level must be measured again.
            self.tilt_estimator.restart_sampling();
            let tilt = if is_dragging { self.update_drag(hardware.screen) } else { Point::zero() };
            self.tilt_estimator.set_tilt(tilt);
            (self.input.tilt, self.input.turn_rate) = (tilt, self.tilt_estimator.turn_rate);
        }
        self.update_direction();
    }

    fn remap_axes(&self, Point { x, y }: Point) -> Point {
        let apply_sign = |value: i32, bit: u8| if self.axes & bit == 0 { value } else { -value };
        let (x, y) = (apply_sign(x, 1), apply_sign(y, 2));
        if self.axes & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
    }

    /// Returns the tilt of a drag. The origin is the point of touch-down, and follows a touch that
    /// leaves the drag radius.
    fn update_drag(&mut self, screen: Screen) -> Point {
        let Input { touch, pointer, .. } = self.input;
        if touch.held_ticks() <= 1 {
            self.drag_origin = pointer;
        }
        let offset = clamp_norm(pointer - self.drag_origin, compute_drag_radius(screen));
        self.drag_origin = pointer - offset;
        offset * MAX_DRAG_TILT / compute_drag_radius(screen)
    }

    fn update_direction(&mut self) {
        let input = &mut self.input;
        let (mut max_projection, mut direction) = (DIRECTION_TILT, None);
        for candidate in Direction::ALL {
            let hysteresis = if input.direction == Some(candidate) { HYSTERESIS } else { 0 };
            let projection =
                input.tilt.x * candidate.step().x + input.tilt.y * candidate.step().y + hysteresis;
            if projection > max_projection {
                (max_projection, direction) = (projection, Some(candidate));
            }
        }
        if direction != input.direction {
            input.direction_held.update(false);
        }
        input.direction_held.update(direction.is_some());
        input.direction = direction;
    }
}
