/// One degree, in the unit of [`Input::tilt`](crate::Input::tilt).
pub const DEGREE: i32 = 100;

/// The dead zone: a smaller tilt is treated as level.
pub const DEAD_ZONE: i32 = 5 * DEGREE / 2;

/// The tilt at which [`Input::stick`](crate::Input::stick) reaches its largest value.
pub const FULL_TILT: i32 = 15 * DEGREE;
