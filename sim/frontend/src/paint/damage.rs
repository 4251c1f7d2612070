//! The areas of the frame buffer that must be repainted.

use tiltcade::Rect;

const TILE_SIZE: i32 = 16;

/// One dirty flag per tile, so that many small changes merge into few areas.
pub struct Damage {
    bounds: Rect,
    column_count: usize,
    tiles: Vec<bool>,
    is_empty: bool,
}

impl Damage {
    /// Tracks damage within `bounds`, initially none.
    pub fn new(bounds: Rect) -> Self {
        let [column_count, row_count] =
            [bounds.width, bounds.height].map(|side| (side / TILE_SIZE + 1) as usize);
        Self { bounds, column_count, tiles: vec![false; column_count * row_count], is_empty: true }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn add(&mut self, area: Rect) {
        let area = area.intersection(self.bounds).moved(-self.bounds.x, -self.bounds.y);
        if !area.is_empty() {
            self.is_empty = false;
            let get_tile_range = |start: i32, end: i32| {
                (start / TILE_SIZE) as usize..=((end - 1) / TILE_SIZE) as usize
            };
            for row in get_tile_range(area.y, area.bottom()) {
                self.tiles[row * self.column_count..][get_tile_range(area.x, area.right())]
                    .fill(true);
            }
        }
    }

    /// Clears the damage, and returns areas that cover it and do not overlap.
    pub fn take(&mut self) -> Vec<Rect> {
        let mut areas: Vec<Rect> = Vec::new();
        if std::mem::replace(&mut self.is_empty, true) {
            return areas;
        }
        for (row, y) in
            self.tiles.chunks(self.column_count).zip(0..).filter(|row| row.0.contains(&true))
        {
            let mut x = 0;
            for run in row.chunk_by(|left, right| left == right) {
                let area = Rect::new(x, y * TILE_SIZE, run.len() as i32 * TILE_SIZE, TILE_SIZE);
                x = area.right();
                if run[0] {
                    let is_above = |old: &&mut Rect| {
                        (old.x, old.width, old.bottom()) == (area.x, area.width, area.y)
                    };
                    match areas.iter_mut().rfind(is_above) {
                        Some(above) => above.height += TILE_SIZE,
                        None => areas.push(area),
                    }
                }
            }
        }
        self.tiles.fill(false);
        let translate_and_clip =
            |area: Rect| area.moved(self.bounds.x, self.bounds.y).intersection(self.bounds);
        areas.into_iter().map(translate_and_clip).collect()
    }
}
