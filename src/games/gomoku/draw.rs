//! Draws the board, the stones, the markers and the status.

use super::layout::{BOARD_FOCUS, BUTTON_LABELS, BoardLayout, GRID_SIZE, spot_to_point};
use super::match_state::SearchPurpose;
use super::position::{Spot, Stone};
use super::{Gomoku, strings};
use tiltcade::prelude::*;
use tiltcade::ui::{Item, Theme};

const BOARD_COLOR: Color = rgb(0xE0B068);
const GRID_COLOR: Color = rgb(0x8A6230);
const MARKER_COLOR: Color = rgb(0xF03030);
const TARGET_COLOR: Color = rgb(0x2070F0);
const HINT_COLOR: Color = rgb(0x10B050);

const BANNER_TICKS: u32 = TICKS_PER_SECOND;
const BLINK_TICKS: u32 = 20;

/// A stone is drawn as two discs. Each is a colour, an offset and a diameter, in 13ths of the
/// stone's size.
type Disc = (Color, u8, u8);
const BLACK: [Disc; 2] = [(rgb(0x181820), 0, 13), (rgb(0x686878), 3, 3)];
const WHITE: [Disc; 2] = [(rgb(0x908878), 0, 13), (rgb(0xFCFCF4), 1, 11)];
/// On a monochrome screen, black is a ring and white is a solid disc.
const MONO_BLACK: [Disc; 2] = [(Color::WHITE, 0, 13), (Color::BLACK, 5, 5)];
const MONO_WHITE: [Disc; 2] = [(Color::WHITE, 0, 13); 2];

fn build_stone_look(stone: Stone, layer: usize, size: i32, screen: Screen) -> Look {
    let (color, offset, diameter) = [[BLACK, WHITE], [MONO_BLACK, MONO_WHITE]]
        [usize::from(screen.is_mono)][stone as usize][layer];
    let offset = (size * i32::from(offset) + 6) / 13;
    let diameter = size * i32::from(diameter) / 13;
    // A disc of three pixels would be rasterised as a cross, so draw a square.
    Look::Block {
        area: Rect::new(offset, offset, diameter, diameter),
        radius: if size > 3 { size } else { 0 },
        color,
    }
}

fn draw_stones(canvas: &mut Canvas, stones: &Tiles<16>, first: Rect) {
    let (screen, size) = (canvas.screen(), (first.width - 2) | 1);
    let margin = (first.width - size) / 2;
    for layer in 0..2 {
        let looks = [
            Look::Empty,
            build_stone_look(Stone::Black, layer, size, screen),
            build_stone_look(Stone::White, layer, size, screen),
        ];
        canvas.tiles(stones, first.moved(margin, margin), &looks);
    }
}

impl Gomoku {
    pub(super) fn draw_match(&self, canvas: &mut Canvas, round: &Round) {
        let layout = BoardLayout::new(round.screen());
        canvas.clear(Theme::of(round.screen()).background);
        self.draw_board(canvas, &layout);
        self.draw_markers(canvas, &layout, round);
        self.menu.draw(canvas, &layout.buttons, &|index| Item::new(BUTTON_LABELS[index]));
        if self.match_state.is_players_turn(round) {
            canvas.touch_points(layout.origin, layout.pitch, GRID_SIZE, GRID_SIZE);
        }
        if round.status().is_over() && self.match_state.idle_ticks <= BANNER_TICKS {
            canvas.banner(self.get_result_text(round), Text::EMPTY);
        } else {
            self.draw_status(canvas, layout.status, round);
        }
    }

    fn draw_board(&self, canvas: &mut Canvas, layout: &BoardLayout) {
        let BoardLayout { origin, pitch, .. } = *layout;
        let first = Rect::new(origin.x, origin.y, pitch, pitch);
        if canvas.screen().is_mono {
            canvas.tiles(
                &Tiles::<16>::new(GRID_SIZE, GRID_SIZE, 1),
                first,
                &[Look::square(1, Color::WHITE)],
            );
        } else {
            let (line, span) = (1 + pitch / 30, pitch * (GRID_SIZE - 1));
            canvas.rounded(layout.board_area().inset(-pitch / 7), pitch / 3, BOARD_COLOR);
            canvas.fill(Rect::new(origin.x, origin.y, span + line, span + line), GRID_COLOR);
            let squares = Tiles::<16>::new(GRID_SIZE - 1, GRID_SIZE - 1, 1);
            canvas.tiles(
                &squares,
                first.moved(line, line),
                &[Look::square(pitch - line, BOARD_COLOR)],
            );
        }
        if let Some(target_spot) = self.target_spot.filter(|_| !canvas.screen().is_mono) {
            // The finger covers the target, so highlight its whole row and column.
            let (board, at, line) =
                (layout.board_area(), layout.spot_center(target_spot), 1 + pitch / 13);
            canvas.fill(Rect { y: at.y - (line - 1) / 2, height: line, ..board }, TARGET_COLOR);
            canvas.fill(Rect { x: at.x - (line - 1) / 2, width: line, ..board }, TARGET_COLOR);
        }
        draw_stones(canvas, &self.match_state.stones, layout.cell(Spot::new(0, 0)));
    }

    fn draw_markers(&self, canvas: &mut Canvas, layout: &BoardLayout, round: &Round) {
        let (match_state, pitch, is_mono) =
            (&self.match_state, layout.pitch, round.screen().is_mono);
        let is_blink_on = (round.ticks() / BLINK_TICKS).is_multiple_of(2);
        // On a monochrome screen, marked stones blink instead.
        let draw_marker = |canvas: &mut Canvas, at| match (is_mono, is_blink_on) {
            (false, _) => canvas.disc(at, pitch / 5, MARKER_COLOR),
            (true, true) => {}
            (true, false) => canvas.fill(Rect::around(at, 3, 3), Color::BLACK),
        };
        let last = match_state.position.moves().last().map(|&spot| (spot, spot));
        if let Some((from, to)) = match_state.winning_line.or(last) {
            let offset = spot_to_point(to) - spot_to_point(from);
            let steps = offset.x.abs().max(offset.y.abs());
            for step in 0..=steps {
                draw_marker(
                    canvas,
                    layout.spot_center(from) + offset * step * pitch / steps.max(1),
                );
            }
        }
        if let Some(hint) = match_state.hint.filter(|_| is_blink_on) {
            canvas.disc(layout.spot_center(hint), pitch / 3, HINT_COLOR);
        }
        if let Some(target_spot) = self
            .target_spot
            .filter(|_| self.menu.focus == BOARD_FOCUS.focus && !round.status().is_over())
        {
            let (frame, line) =
                (Rect::within((pitch + 3) / 2, layout.spot_center(target_spot)), 1 + pitch / 13);
            for offset in [0, frame.width - line] {
                canvas.fill(Rect { height: line, ..frame }.moved(0, offset), TARGET_COLOR);
                canvas.fill(Rect { width: line, ..frame }.moved(offset, 0), TARGET_COLOR);
            }
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, area: Rect, round: &Round) {
        let (screen, turn) = (round.screen(), self.match_state.position.turn());
        let status_text = match turn {
            _ if round.status() == Status::Lost => strings::YOU_LOSE,
            _ if round.status().is_over() => self.get_result_text(round),
            _ if self.match_state.search_purpose != SearchPurpose::None => strings::THINKING,
            Stone::Black => strings::BLACK_TO_MOVE,
            Stone::White => strings::WHITE_TO_MOVE,
        };
        let (theme, scale) = (Theme::of(screen), screen.text_scale());
        canvas.label(status_text, area, Pen::centered(theme.text));
        if self.match_state.search_purpose == SearchPurpose::None && screen.is_mono {
            // Buttons have no background on a monochrome screen, so a line separates them from the
            // status.
            canvas.fill(Rect::new(area.x + 2, area.bottom() - 1, area.width - 4, 1), theme.text);
        } else if self.match_state.search_purpose != SearchPurpose::None {
            let sweep = (self.match_state.idle_ticks / 2 % 32) as i32 * scale;
            let indicator_center =
                Point::new(area.center().x - 16 * scale + sweep, area.center().y + 5 * scale);
            canvas.fill(
                Rect::new(indicator_center.x - 3 * scale, indicator_center.y, 6 * scale, scale),
                theme.accent,
            );
        }
    }

    fn get_result_text(&self, round: &Round) -> Text<'static> {
        match (round.status(), self.match_state.computer, self.match_state.position.turn()) {
            (Status::Draw, ..) => strings::DRAW,
            (Status::Lost, ..) => strings::SORRY_YOU_LOSE,
            (_, Some(_), _) => strings::YOU_WIN,
            (_, None, Stone::White) => strings::BLACK_WINS,
            (_, None, Stone::Black) => strings::WHITE_WINS,
        }
    }
}
