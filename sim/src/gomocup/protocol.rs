//! The player's side of the Gomocup protocol, as Piskvork's `protocl2en.htm` describes it.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tiltcade::games::gomoku::position::{Position, Spot, Stone};

const SUPPORTED_SIZES: [usize; 2] = [15, 16];
const MAX_LINE_BYTES: u64 = 64 * 1024;
/// The time limit of a move is at most `time_left` divided by this.
const TIME_LEFT_DIVISOR: u32 = 20;
/// The protocol gives a stone's owner but not its colour. Freestyle rules are symmetric, so the
/// colours are arbitrary.
const OWN_STONE: Stone = Stone::Black;
const OPPONENT_STONE: Stone = Stone::White;

/// Handles the commands in `input` until `END` or end of file, and writes the replies to `output`.
///
/// `choose_move` receives a position that is not terminal, and the time limit for the move, if any.
pub fn serve(
    name: &str,
    mut input: impl BufRead,
    mut output: impl Write,
    choose_move: impl FnMut(&Position, Option<Duration>) -> Spot,
) -> io::Result<()> {
    let mut session = Session {
        name,
        choose_move,
        game: None,
        pending_board: None,
        settings: Settings::default(),
    };
    while let Some(line) = read_line(&mut input)? {
        if line.as_ref().is_ok_and(|line| line == "END") {
            break;
        }
        match session.handle_line(line) {
            Ok(None) => continue,
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(error) => writeln!(output, "ERROR {error:#}")?,
        }
        output.flush()?;
    }
    Ok(())
}

/// The next line, trimmed and in upper case.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow::anyhow!("the line exceeds {MAX_LINE_BYTES} bytes"))));
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| Ok(line.trim_start_matches('\u{feff}').trim().to_ascii_uppercase())))
}

struct Session<'a, F> {
    name: &'a str,
    choose_move: F,
    game: Option<Game>,
    /// Between `BOARD` and `DONE`: the stones received so far, or the first error.
    pending_board: Option<Result<Game>>,
    settings: Settings,
}

impl<F: FnMut(&Position, Option<Duration>) -> Spot> Session<'_, F> {
    /// Returns the reply to `line`, if it needs one. A command that fails leaves the game
    /// unchanged.
    fn handle_line(&mut self, line: Result<String>) -> Result<Option<String>> {
        match (self.pending_board.take(), line) {
            (pending_board, Ok(line)) if line.is_empty() => self.pending_board = pending_board,
            (Some(game), Ok(line)) if line == "DONE" => return self.play_move(game?).map(Some),
            (Some(game), line) => {
                self.pending_board = Some(game.and_then(|game| game.with_board_line(&line?)))
            }
            (None, line) => return self.handle_command(&line?),
        }
        Ok(None)
    }

    fn handle_command(&mut self, line: &str) -> Result<Option<String>> {
        let (command, arguments) = split_first_word(line);
        let reply = match command {
            "INFO" => {
                self.settings.apply_info(arguments);
                return Ok(None);
            }
            "BOARD" => {
                self.pending_board = Some(self.clone_game().map(Game::cleared));
                return Ok(None);
            }
            "START" => self.replace_game(Game::new(parse_numbers::<1>(arguments, "a size")?[0])?),
            "RECTSTART" => {
                let [width, height] = parse_numbers(arguments, "width,height")?;
                ensure!(
                    width == height,
                    "the board must be square, but width is {width} and height is {height}"
                );
                self.replace_game(Game::new(width)?)
            }
            "RESTART" => self.replace_game(self.clone_game()?.cleared()),
            "TAKEBACK" => self
                .replace_game(self.clone_game()?.without_stone(parse_numbers(arguments, "x,y")?)?),
            "BEGIN" => self.play_move(self.clone_game()?)?,
            "TURN" => self.play_move(
                self.clone_game()?.with_stone(parse_numbers(arguments, "x,y")?, OPPONENT_STONE)?,
            )?,
            "ABOUT" => format!(r#"name="{}", version="{}""#, self.name, env!("CARGO_PKG_VERSION")),
            _ => "UNKNOWN command".to_owned(),
        };
        Ok(Some(reply))
    }

    fn clone_game(&self) -> Result<Game> {
        self.game.clone().context("no game has been started: send START 15 or START 16")
    }

    fn replace_game(&mut self, game: Game) -> String {
        self.game = Some(game);
        "OK".to_owned()
    }

    fn play_move(&mut self, mut game: Game) -> Result<String> {
        // The manager reads no reply to INFO, so the protocol defers this error to the next move
        // request.
        ensure!(!self.settings.has_unsupported_rule, "only freestyle is supported (INFO rule 0)");
        let spot = (self.choose_move)(&game.to_position()?, self.settings.move_time_limit());
        game.stones.push((spot, OWN_STONE));
        self.game = Some(game);
        Ok(format!("{},{}", spot.column(), spot.row()))
    }
}

#[derive(Default)]
struct Settings {
    timeout_turn: Option<Duration>,
    time_left: Option<Duration>,
    has_unsupported_rule: bool,
}

impl Settings {
    /// Applies the `arguments` of an INFO command. Unknown keys are ignored, as the protocol
    /// requires.
    fn apply_info(&mut self, arguments: &str) {
        let (key, value) = split_first_word(arguments);
        let number = value.parse::<i64>().ok();
        let time = number.map(|millis| Duration::from_millis(millis.try_into().unwrap_or(0)));
        match key {
            "TIMEOUT_TURN" => self.timeout_turn = time.or(self.timeout_turn),
            "TIME_LEFT" => self.time_left = time.or(self.time_left),
            "RULE" => self.has_unsupported_rule = number != Some(0),
            _ => {}
        }
    }

    /// Half of `timeout_turn` is reserved for pipe and scheduler latency.
    fn move_time_limit(&self) -> Option<Duration> {
        let turn_limit = self.timeout_turn.map(|time| time / 2);
        turn_limit.into_iter().chain(self.time_left.map(|time| time / TIME_LEFT_DIVISOR)).min()
    }
}

/// The stones in the order received from the manager. Their colours need not alternate.
#[derive(Clone)]
struct Game {
    size: usize,
    stones: Vec<(Spot, Stone)>,
}

impl Game {
    fn new(size: usize) -> Result<Self> {
        ensure!(SUPPORTED_SIZES.contains(&size), "size {size} is not supported: use 15 or 16");
        Ok(Self { size, stones: Vec::new() })
    }

    fn cleared(self) -> Self {
        Self { stones: Vec::new(), ..self }
    }

    fn with_stone(mut self, [x, y]: [usize; 2], stone: Stone) -> Result<Self> {
        ensure!(self.find_stone([x, y])?.is_none(), "{x},{y} is already occupied");
        self.stones.push((Spot::new(x, y), stone));
        Ok(self)
    }

    fn with_board_line(self, line: &str) -> Result<Self> {
        match parse_numbers(line, "x,y,field or DONE")? {
            [x, y, 1] => self.with_stone([x, y], OWN_STONE),
            [x, y, 2] => self.with_stone([x, y], OPPONENT_STONE),
            [x, y, field] => bail!("{x},{y} has field {field}, but freestyle has only 1 and 2"),
        }
    }

    fn without_stone(mut self, [x, y]: [usize; 2]) -> Result<Self> {
        let index = self.find_stone([x, y])?.with_context(|| format!("{x},{y} has no stone"))?;
        self.stones.remove(index);
        Ok(self)
    }

    fn find_stone(&self, [x, y]: [usize; 2]) -> Result<Option<usize>> {
        ensure!(x.max(y) < self.size, "{x},{y} is out of bounds for board size {}", self.size);
        Ok(self.stones.iter().position(|&(spot, _)| spot == Spot::new(x, y)))
    }

    /// The position with `OWN_STONE` to move. Fails if the game is over.
    fn to_position(&self) -> Result<Position> {
        let mut position = Position::new(self.size);
        for &(spot, stone) in &self.stones {
            if position.turn() != stone {
                position.pass();
            }
            position.place(spot);
        }
        ensure!(position.winning_line().is_none(), "the game is over: there are five in a row");
        ensure!(!position.is_full(), "the game is over: the board is full");
        if position.turn() != OWN_STONE {
            position.pass();
        }
        Ok(position)
    }
}

fn split_first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn parse_numbers<const N: usize>(text: &str, expected: &str) -> Result<[usize; N]> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .with_context(|| format!("expected {expected}"))
}
