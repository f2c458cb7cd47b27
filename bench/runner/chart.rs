//! The speeds as bars, in SVG.

use crate::compiling::{MODES, Row};

const LEFT: f64 = 210.0;
const WIDTH: f64 = 400.0;
const LINE: f64 = 17.0;

pub fn draw(rows: &[Row]) -> String {
    let scale = WIDTH / rows.iter().map(|row| row.speed).fold(1.0, f64::max);
    let (mut y, mut body) = (30.0, String::new());
    for mode in MODES {
        y += LINE / 2.0;
        body += &format!("<text x='10' y='{}' font-weight='bold'>{mode}</text>\n", y + 11.0);
        for Row { input, speed, .. } in rows.iter().filter(|row| row.mode == mode) {
            let (length, baseline) = (speed * scale, y + 11.0);
            body += &format!(
                "<text x='{}' y='{baseline}' text-anchor='end'>{input}</text>\
                 <rect x='{LEFT}' y='{y}' width='{length:.0}' height='13' fill='#4a7fb5'/>\
                 <text x='{:.0}' y='{baseline}'>{speed:.2}</text>\n",
                LEFT - 6.0,
                LEFT + length.max(scale) + 5.0,
            );
            y += LINE;
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='18' font-size='14'>Portico's speed over the faster of GCC and Clang, which is the line</text>\n\
         {body}<path d='M{:.0} 32V{y}' stroke='black'/>\n</svg>\n",
        LEFT + WIDTH + 50.0,
        y + 10.0,
        LEFT + scale,
    )
}
