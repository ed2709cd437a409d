//! Throughput against area, on logarithmic axes.

use minijinja::context;

use crate::{Result, template};

pub struct Point {
    pub name: String,
    pub ours: bool,
    pub kge: f64,
    pub gbit_s: f64,
}

/// Left, top, right and bottom.
type Area = [f64; 4];

const FRAME: Area = [64.0, 16.0, 884.0, 556.0];
const LETTER_WIDTH: f64 = 6.6;
const LINE_HEIGHT: f64 = 13.0;
/// Gbit/s per kGE.
const DIAGONALS: [f64; 5] = [0.01, 0.1, 0.5, 1.0, 2.0];

struct Axis {
    /// Powers of ten.
    low: f64,
    high: f64,
    pixels: [f64; 2],
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone, pixels: [f64; 2]) -> Self {
        let low = values.clone().fold(f64::MAX, f64::min).log10() - 0.2;
        Self { low, high: values.fold(f64::MIN, f64::max).log10() + 0.25, pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        (start + (end - start) * (value.log10() - self.low) / (self.high - self.low)).round()
    }

    /// Each 1, 2 and 5 within the axis, with its place.
    fn ticks(&self) -> Vec<(String, f64)> {
        let decades = self.low.floor() as i32..=self.high.ceil() as i32;
        let values = decades.flat_map(|decade| {
            [1, 2, 5].map(|digit| format!("{digit}e{decade}").parse::<f64>().expect("a number"))
        });
        values
            .filter(|value| (self.low..self.high).contains(&value.log10()))
            .map(|value| (value.to_string(), self.at(value)))
            .collect()
    }
}

fn overlap(a: &Area, b: &Area) -> f64 {
    (a[2].min(b[2]) - a[0].max(b[0])).max(0.0) * (a[3].min(b[3]) - a[1].max(b[1])).max(0.0)
}

/// The nearest place beside a point where its label covers least of what is `taken`.
fn place_label([x, y]: [f64; 2], name: &str, taken: &[Area]) -> Area {
    let width = LETTER_WIDTH * name.len() as f64;
    let rows = [0.0, -0.8, 0.8, -1.6, 1.6, -2.5, 2.5, -3.5, 3.5]
        .map(|rows| y + (rows - 0.5) * LINE_HEIGHT);
    let places = rows.into_iter().flat_map(|top| {
        [x + 9.0, x - 9.0 - width].map(|left| [left, top, left + width, top + LINE_HEIGHT])
    });
    let cost = |place: &Area| {
        taken.iter().map(|other| overlap(place, other)).sum::<f64>() + overlap(place, place)
            - overlap(place, &FRAME)
    };
    places.min_by_key(|place| cost(place).round() as i64).expect("there are places").map(f64::round)
}

pub fn render(points: &[Point]) -> Result<String> {
    let [left, top, right, bottom] = FRAME;
    let across = Axis::around(points.iter().map(|point| point.kge), [left, right]);
    let up = Axis::around(points.iter().map(|point| point.gbit_s), [bottom, top]);
    let spots: Vec<_> =
        points.iter().map(|point| [across.at(point.kge), up.at(point.gbit_s)]).collect();
    let mut taken: Vec<Area> =
        spots.iter().map(|[x, y]| [x - 6.0, y - 6.0, x + 6.0, y + 6.0]).collect();
    let mut marks = Vec::new();
    for (point, &[x, y]) in points.iter().zip(&spots) {
        let label = place_label([x, y], &point.name, &taken);
        taken.push(label);
        let (after, label_y) = (label[0] > x, label[3] - 3.0);
        marks.push(context! { name => point.name, ours => point.ours, x, y, after, label_y, label_x => if after { label[0] } else { label[2] } });
    }
    let [least, most] = [across.low, across.high].map(|power| 10f64.powf(power));
    let diagonals = DIAGONALS
        .map(|efficiency| (efficiency, up.at(efficiency * least), up.at(efficiency * most)));
    template::render(
        "results/plot.svg",
        context! { left, top, right, bottom, marks, diagonals, across => across.ticks(), up => up.ticks() },
    )
}
