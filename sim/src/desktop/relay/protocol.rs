//! The messages between a host and its guest.

use std::io::{self, BufRead, Write};
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tiltcade::Rect;
use tiltcade_frontend::Message;
use tiltcade_frontend::input::Event;

/// Starts a request. UTF-8 never contains this byte, so it separates requests from the game's own
/// output.
const REQUEST_MARKER: u8 = 0xFF;

/// A message from the guest: a call to the window, or a notification for `tiltcade dev`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Request<N> {
    Call(Call),
    Note(N),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    /// Gets a [`Reply`].
    Poll,
    /// Gets a [`Reply`].
    Configure { size: [i32; 2], title: String },
    /// Is followed by the pixels of `areas`, and gets no reply.
    Present { size: [i32; 2], areas: Vec<[i32; 4]> },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    pub max_size: [i32; 2],
    pub size: [i32; 2],
    pub pixel_size: [i32; 2],
    pub events: Vec<Event>,
    pub message: Option<Message>,
}

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(value)? + "\n").as_bytes())?;
    out.flush()
}

pub fn read_line<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

pub fn send_request<N: Serialize>(
    out: &mut impl Write,
    request: &Request<N>,
    bytes: &[u8],
) -> io::Result<()> {
    out.write_all(&[REQUEST_MARKER])?;
    write_line(out, &(request, bytes.len()))?;
    out.write_all(bytes)?;
    out.flush()
}

/// Returns the next request and its payload, or `None` at the end of `input`. Other output is
/// copied to `passthrough`.
pub fn read_request<N: DeserializeOwned>(
    input: &mut impl BufRead,
    passthrough: &mut impl Write,
) -> io::Result<Option<(Request<N>, Vec<u8>)>> {
    let mut text = Vec::new();
    input.read_until(REQUEST_MARKER, &mut text)?;
    let marker = text.pop_if(|last| *last == REQUEST_MARKER);
    // A closed stdout does not end the session.
    _ = passthrough.write_all(&text);
    if marker.is_none() {
        return Ok(None);
    }
    let (request, length) = read_line(input)?;
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes)?;
    Ok(Some((request, bytes)))
}

/// Returns the byte range of each row of `areas`, in a frame that is `width` pixels wide.
pub fn get_row_ranges(areas: &[Rect], width: i32) -> impl Iterator<Item = Range<usize>> {
    let get_offset = move |x: i32, y: i32| 4 * (y * width + x) as usize;
    areas.iter().flat_map(move |&area| {
        (area.y..area.bottom()).map(move |y| get_offset(area.x, y)..get_offset(area.right(), y))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_between_requests_is_passed_through() {
        let (note, payload) =
            (Request::Note("a\nÿ".to_owned()), [REQUEST_MARKER, b'\n', REQUEST_MARKER]);
        let mut stream = "speed ÿ\nno line end".as_bytes().to_vec();
        send_request(&mut stream, &note, &payload).unwrap();
        stream.extend(b", report");

        let (mut input, mut passthrough) = (&stream[..], Vec::new());
        let mut next = || read_request(&mut input, &mut passthrough).unwrap();
        assert_eq!([next(), next()], [Some((note, payload.into())), None]);
        assert_eq!(passthrough, "speed ÿ\nno line end, report".as_bytes());
    }
}
