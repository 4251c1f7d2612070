//! `#[repr(C)]` equivalents of options, slices and geometry.

use std::marker::PhantomData;
use std::slice;

use tiltcade::Color;

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Optional<T> {
    None,
    Some(T),
}

impl<T> Optional<T> {
    pub fn new(option: Option<impl Into<T>>) -> Self {
        option.map_or(Self::None, |value| Self::Some(value.into()))
    }

    pub fn into_option<U: From<T>>(self) -> Option<U> {
        if let Self::Some(value) = self { Some(value.into()) } else { None }
    }
}

/// An `&'a [T]`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slice<'a, T> {
    pointer: *const T,
    length: usize,
    lifetime: PhantomData<&'a T>,
}

impl<'a, T> From<&'a [T]> for Slice<'a, T> {
    fn from(slice: &'a [T]) -> Self {
        Self { pointer: slice.as_ptr(), length: slice.len(), lifetime: PhantomData }
    }
}

impl<'a, T> From<Slice<'a, T>> for &'a [T] {
    fn from(Slice { pointer, length, .. }: Slice<'a, T>) -> Self {
        // SAFETY: the fields are those of an `&'a [T]`.
        unsafe { slice::from_raw_parts(pointer, length) }
    }
}

/// An `&'a str`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Str<'a>(Slice<'a, u8>);

impl<'a> Str<'a> {
    pub fn as_str(self) -> &'a str {
        // SAFETY: the bytes are those of an `&'a str`.
        unsafe { str::from_utf8_unchecked(self.0.into()) }
    }
}

impl<'a> From<&'a str> for Str<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes().into())
    }
}

impl<'a> From<Str<'a>> for &'a str {
    fn from(text: Str<'a>) -> Self {
        text.as_str()
    }
}

/// An `&'a mut [Color]`, as RGB565 words.
#[repr(C)]
pub struct Pixels<'a> {
    pointer: *mut u16,
    length: usize,
    lifetime: PhantomData<&'a mut u16>,
}

// `Color` has no `repr`. Its only field is a `u16`, so this fixes its layout under any compiler.
const _: () = assert!(size_of::<Color>() == 2 && align_of::<Color>() == 2);

impl<'a> From<&'a mut [Color]> for Pixels<'a> {
    fn from(pixels: &'a mut [Color]) -> Self {
        Self { length: pixels.len(), pointer: pixels.as_mut_ptr().cast(), lifetime: PhantomData }
    }
}

impl<'a> From<Pixels<'a>> for &'a mut [Color] {
    fn from(Pixels { pointer, length, .. }: Pixels<'a>) -> Self {
        // SAFETY: the fields are those of an `&'a mut [Color]`, which has one layout on both sides.
        unsafe { slice::from_raw_parts_mut(pointer.cast(), length) }
    }
}

/// Defines a `#[repr(C)]` copy of an engine struct, with conversions both ways. They stop compiling
/// if the engine adds a field.
macro_rules! mirror_struct {
    ($name:ident = $engine:ty { $($field:ident: $type:ty),+ $(,)? }) => {
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name {
            $($field: $type),+
        }

        impl From<$engine> for $name {
            fn from(value: $engine) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }

        impl From<$name> for $engine {
            fn from(value: $name) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }
    };
}

/// Like [`mirror_struct`], for an enum without fields.
macro_rules! mirror_enum {
    ($name:ident = $engine:ty { $($variant:ident),+ }) => {
        #[derive(Clone, Copy)]
        #[repr(u8)]
        pub enum $name {
            $($variant),+
        }

        impl From<$engine> for $name {
            fn from(value: $engine) -> Self {
                match value {
                    $(<$engine>::$variant => Self::$variant),+
                }
            }
        }

        impl From<$name> for $engine {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant),+
                }
            }
        }
    };
}

pub(super) use {mirror_enum, mirror_struct};

mirror_struct!(Point = tiltcade::Point { x: i32, y: i32 });
mirror_struct!(Rect = tiltcade::Rect { x: i32, y: i32, width: i32, height: i32 });
