//! Drawing a board as SVG. The picture has an opaque background, so it can be read on a page of any
//! colour.

use crate::Point;

const CELL: f64 = 36.0;
const MARGIN: f64 = 16.0;
/// Larger pictures are scaled down to this many pixels.
const MOST_PIXELS: f64 = 1400.0;
const TEXT: &str = "#3b4454";
const LINES: &str = "#cfd6e0";
const ROUTE: &str = "#e8590c";
const JUMP: &str = "#7b2fd0";

/// How a cell is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// The cell is free, and has no other mark.
    Empty,
    /// The cell is a wall.
    Wall,
    /// The cell can be reached from the start.
    Reached,
    /// The cell has this share of some total, from 0 to 1. A larger share is darker.
    Share(f64),
}

impl Fill {
    fn colour(self) -> String {
        match self {
            Self::Empty => "#ffffff".to_owned(),
            Self::Wall => "#2d3340".to_owned(),
            Self::Reached => "#ffd98a".to_owned(),
            Self::Share(share) => {
                // On a large board most shares are close to 0, and would get almost the same
                // colour. Taking the square root makes the colours of small shares differ more.
                let depth = share.clamp(0.0, 1.0).sqrt();
                let [red, green, blue] = [(232.0, 31.0), (241.0, 112.0), (252.0, 205.0)]
                    .map(|(pale, deep): (f64, f64)| (pale + (deep - pale) * depth).round() as u8);
                format!("#{red:02x}{green:02x}{blue:02x}")
            }
        }
    }
}

/// How a line between two cells is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// A step of the route, drawn as a solid line.
    Route,
    /// A jump of the route, drawn as a dashed arc.
    Leap,
    /// An open road between the cells, in the colour of this fill.
    Link(Fill),
    /// A closed road between the cells, drawn as a cross.
    Closed,
}

/// A picture that is being drawn. Later marks cover earlier ones.
#[derive(Clone, Debug)]
pub struct Canvas {
    rows: usize,
    cols: usize,
    first_label: usize,
    /// The factor by which text and lines are enlarged on a large board, so that they stay legible
    /// when the picture is scaled down.
    zoom: f64,
    marks: Vec<String>,
    /// Each line of the legend: the SVG of a sample, and what it means.
    legend: Vec<(String, &'static str)>,
}

/// A position (x, y) in the picture.
type Spot = (f64, f64);

impl Canvas {
    /// A board whose rows and columns are numbered from `first_label`.
    pub fn new(rows: usize, cols: usize, first_label: usize) -> Self {
        let zoom = (rows.max(cols) as f64 / 26.0).max(1.0);
        Self { rows, cols, first_label, zoom, marks: Vec::new(), legend: Vec::new() }
    }

    /// Paints every cell.
    pub fn fill(&mut self, fill: impl Fn(Point) -> Fill) {
        for row in 0..self.rows {
            for col in 0..self.cols {
                let cell = Point::new(row, col);
                self.marks.push(tile(centre(cell), CELL, fill(cell)));
            }
        }
    }

    /// Draws from the middle of one cell to the middle of another.
    pub fn stroke(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.marks.push(line(
            centre(from),
            centre(to),
            stroke,
            self.zoom.powf(if stroke == Stroke::Closed { 0.4 } else { 0.7 }),
        ));
    }

    /// Puts a short label on a cell, in a disc of the stroke's colour.
    pub fn badge(&mut self, cell: Point, label: &str, stroke: Stroke) {
        let ((x, y), scale) = (centre(cell), self.zoom.powf(0.7));
        let colour = if stroke == Stroke::Leap { JUMP } else { ROUTE };
        let (radius, size) = (10.5 * scale, if label.len() > 2 { 9.0 } else { 12.0 } * scale);
        self.marks.push(format!(
            r##"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{colour}" stroke="#fff" stroke-width="1.5"/><text x="{x}" y="{:.1}" font-size="{size:.1}" font-weight="bold" fill="#fff">{}</text>"##,
            y + 0.36 * size,
            escaped(label)
        ));
    }

    /// Adds a line to the legend, with a sample of each of the `fills`.
    pub fn explain_fills(&mut self, fills: &[Fill], meaning: &'static str) {
        let width = 36.0 / fills.len() as f64;
        let samples = fills.iter().enumerate().map(|(index, fill)| {
            let (x, colour) = (index as f64 * width, fill.colour());
            format!(r#"<rect x="{x}" y="-7" width="{width}" height="14" fill="{colour}"/>"#)
        });
        self.legend.push((samples.collect(), meaning));
    }

    /// Adds a line to the legend, with the scale of shares.
    pub fn explain_shares(&mut self, meaning: &'static str) {
        self.explain_fills(&[0.01, 0.15, 0.5, 1.0].map(Fill::Share), meaning);
    }

    /// Adds a line to the legend, with a sample of the `stroke`.
    pub fn explain_stroke(&mut self, stroke: Stroke, meaning: &'static str) {
        self.legend.push((line((3.0, 0.0), (33.0, 0.0), stroke, 1.0), meaning));
    }

    /// Returns the whole SVG document, with `title` above the board.
    pub fn finish(self, title: &str) -> String {
        let zoom = self.zoom;
        let longest = self.legend.iter().map(|(_, meaning)| 46.0 + 7.0 * meaning.len() as f64);
        let text_width = longest.fold(9.2 * title.chars().count() as f64, f64::max) * zoom;
        let (margin, board_top) = (MARGIN * zoom, (MARGIN + 46.0) * zoom);
        let board_width = self.cols as f64 * CELL + 24.0 * zoom;
        let width = (board_width.max(text_width) + 2.0 * margin).ceil();
        let board_left = (width - board_width) / 2.0 + 24.0 * zoom;
        let legend_top = board_top + self.rows as f64 * CELL + 22.0 * zoom;
        let height = (legend_top + 21.0 * zoom * self.legend.len() as f64).ceil();
        let scale = (MOST_PIXELS / width.max(height)).min(1.0);
        let title = escaped(title);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" fill="{TEXT}" stroke-linecap="round">"#,
                width * scale,
                height * scale
            ),
            format!("<title>{title}</title>"),
            format!(
                r##"<rect x="0.5" y="0.5" width="{}" height="{}" rx="{:.0}" fill="#f7f8fb" stroke="{LINES}"/>"##,
                width - 1.0,
                height - 1.0,
                10.0 * zoom
            ),
            format!(
                r#"<text x="{margin:.1}" y="{:.1}" font-size="{:.1}" font-weight="bold">{title}</text>"#,
                margin + 12.0 * zoom,
                15.0 * zoom
            ),
            format!(
                r#"<g transform="translate({board_left:.0} {board_top:.0})" text-anchor="middle" font-size="{:.1}">"#,
                11.0 * zoom
            ),
        ];
        lines.extend(self.axis_labels());
        lines.extend(self.marks);
        lines.push("</g>".to_owned());
        lines.extend(self.legend.iter().enumerate().map(|(index, (sample, meaning))| {
            let y = legend_top + 21.0 * zoom * index as f64;
            format!(
                r#"<g transform="translate({margin:.1} {y:.1}) scale({zoom:.2})">{sample}<text x="46" y="4.5" font-size="13">{}</text></g>"#,
                escaped(meaning)
            )
        }));
        lines.join("\n") + "\n</svg>\n"
    }

    fn axis_labels(&self) -> Vec<String> {
        let every = [1, 2, 5].into_iter().find(|&every| every as f64 >= self.zoom).unwrap_or(10);
        let shown = |count: usize| {
            (0..count).filter(move |index| (index + self.first_label).is_multiple_of(every))
        };
        let label = |(x, y): Spot, index: usize| {
            format!(r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, index + self.first_label)
        };
        let middle = |index: usize| (index as f64 + 0.5) * CELL;
        let above = shown(self.cols).map(|col| label((middle(col), -7.0 * self.zoom), col));
        let beside = shown(self.rows)
            .map(|row| label((-13.0 * self.zoom, middle(row) + 4.0 * self.zoom), row));
        above.chain(beside).collect()
    }
}

fn centre(cell: Point) -> Spot {
    ((cell.col as f64 + 0.5) * CELL, (cell.row as f64 + 0.5) * CELL)
}

fn tile((x, y): Spot, side: f64, fill: Fill) -> String {
    let (x, y, colour) = (x - side / 2.0, y - side / 2.0, fill.colour());
    format!(
        r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{colour}" stroke="{LINES}"/>"#
    )
}

fn line((x1, y1): Spot, (x2, y2): Spot, stroke: Stroke, weight: f64) -> String {
    let path = |shape: &str, colour: &str, width: f64, extra: &str| {
        format!(
            r#"<path d="{shape}" fill="none" stroke="{colour}" stroke-width="{width:.1}"{extra}/>"#
        )
    };
    let straight = format!("M{x1} {y1}L{x2} {y2}");
    let (x, y) = ((x1 + x2) / 2.0, (y1 + y2) / 2.0);
    match stroke {
        Stroke::Route => path(&straight, ROUTE, 4.5 * weight, ""),
        Stroke::Leap => {
            let (bend_x, bend_y) = (x + (y2 - y1) / 4.0, y - (x2 - x1) / 4.0);
            let arc = format!("M{x1} {y1}Q{bend_x} {bend_y} {x2} {y2}");
            let dashes = format!(r#" stroke-dasharray="{:.1} {:.1}""#, 5.0 * weight, 6.0 * weight);
            // A white outline keeps the arc visible where it crosses a dark wall.
            path(&arc, "#fff", 6.5 * weight, "") + &path(&arc, JUMP, 3.5 * weight, &dashes)
        }
        Stroke::Link(Fill::Empty) => path(&straight, LINES, 2.0, ""),
        Stroke::Link(fill) => path(&straight, &fill.colour(), 12.0, ""),
        Stroke::Closed => {
            let arm = (5.0 * weight).round();
            let (left, top, span) = (x - arm, y - arm, 2.0 * arm);
            let cross = format!("M{left} {top}l{span} {span}m0 -{span}l-{span} {span}");
            path(&cross, "#c0182a", 3.0 * weight, "")
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
