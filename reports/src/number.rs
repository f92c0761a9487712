//! Numbers as a reader wants them: few digits, and a unit.

/// A whole number with commas between the thousands.
///
/// ```
/// assert_eq!(tiltyard_reports::number::count(1_234_567), "1,234,567");
/// ```
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// A count and its noun, which takes an `s` unless there is one.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Three significant digits, or all those before the point.
///
/// ```
/// use tiltyard_reports::number::short;
/// assert_eq!([short(0.012345), short(2.5), short(-1234.5678)], ["0.0123", "2.5", "-1,235"]);
/// ```
pub fn short(value: f64) -> String {
    let size = value.abs();
    let digits = if size >= 99.95 || size == 0.0 {
        count(size.round() as u64)
    } else {
        let decimals = (2.0 - size.log10().floor()) as usize;
        format!("{size:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    if value < 0.0 { format!("-{digits}") } else { digits }
}

/// The nearest whole number, with its sign unless it is 0.
pub fn signed(value: f64) -> String {
    format!("{}{}", if value.round() > 0.0 { "+" } else { "" }, short(value.round()))
}

/// A share of 1 as a percentage. Only all is 100% and only nothing is 0%.
///
/// ```
/// use tiltyard_reports::number::percent;
/// assert_eq!([percent(0.5), percent(0.9731), percent(0.99999)], ["50%", "97.3%", "99.9%"]);
/// ```
pub fn percent(share: f64) -> String {
    let share = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{}%", short((share * 1000.0).round() / 10.0))
}

/// A ratio, such as `12.5×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", short(ratio))
}

/// A time in the unit that suits it.
///
/// ```
/// assert_eq!(tiltyard_reports::number::seconds(0.000_431_7), "432 µs");
/// ```
pub fn seconds(seconds: f64) -> String {
    scaled(seconds * 1e9, &[" ns", " µs", " ms", " s"])
}

/// An amount of memory in the unit that suits it.
pub fn bytes(bytes: f64) -> String {
    scaled(bytes, &[" B", " kB", " MB", " GB"])
}

/// `value` in the largest of `units`, each a thousand of the one before, that keeps it above 1.
pub(crate) fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if !larger.is_empty() && value.abs() >= 999.5 => scaled(value / 1000.0, larger),
        _ => format!("{}{}", short(value), units[0]),
    }
}
