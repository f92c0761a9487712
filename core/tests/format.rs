//! The input notation: what it accepts, makes and shrinks to.

use std::collections::HashSet;

use tiltyard_core::format::{Format, LARGEST_SIZE, Shape, Style, exercise};
use tiltyard_core::{Dice, RngExt, random};

/// A format, an input that fits it, and inputs that each break one rule. `;` ends a line.
const FORMS: &[(&str, &str, &[&str])] = &[
    ("n:1..2e5 m:0..n", "3 3", &["3 4", "0 0", "3", "3 3 3", "3;3", "3.0 1", "x 1"]),
    ("x,y:-1e9..1e9 # a point", "-1000000000 7", &["-1000000001 7", "1-7"]),
    ("x:1..1e30 y:x..2^100", "1000000000000000000000 1000000000000000000001", &["5 4"]),
    ("p:0..1.000 q:p..1", "0.25 1", &["0.2501 1", "1.001 1", "0.5 0.499"]),
    ("n:0..9;k:1..3 a[n]:1..9 \"end\"", "2;1 4 5 end", &["2;1 4 end", "2;1 4 5"]),
    ("n:0..9;a[n]:1..9;x:1..9", "0;;4", &["1;4"]),
    ("n:1..2e5;a[n]:1..n distinct where a!=i", "3;2 3 1", &["3;2 1 3", "3;2 3 2"]),
    (
        "n:1..50;a[n]:1..60 sorted distinct;b[n]:0..9 descending",
        "2;1 2;4 4",
        &["2;2 2;4 4", "2;2 1;4 4", "2;1 2;4 5"],
    ),
    ("l,r:1..9 sorted;a,b,c:1..3 distinct", "4 4;3 1 2", &["5 4;3 1 2", "4 4;3 1 3"]),
    ("n:1..99;s:/[a-z]{1,n}/ t:/(yes|no)\\d?/", "2;ab no7", &["2;abc no", "2;aB no", "2;ab maybe"]),
    ("a:1..9 \"->\" b:1..9;h:0..23\":\"m:/[0-5]\\d/", "1 -> 2;7:05", &["1 2;7:05", "1 -> 2;7 :05"]),
    ("let k:0..5;a[k]:1..9;b[k+1]:1..9", "1 2;3 4 5", &["1 2;3 4", "1 1 1 1 1 1;1 1 1 1 1 1 1"]),
    ("let n,m:1..1000;n times: row:/[.#]{m}/", ".#.;###", &[".#.;##"]),
    ("let n,m:0..1000;n times: row:/[.#]{m}/", ".#.;###", &[".#.;##"]),
    ("n:1..9 m:0..9;m times: u,v:1..n where u!=v", "2 1;1 2", &["2 1;2 2", "2 2;1 2"]),
    ("n:1..1e5;n times, distinct: x,y:0..9", "2;1 2;2 1", &["2;1 2;1 2"]),
    (
        "n,q:1..99;q times:;  | \"add\" x:1..9;  | \"ask\" l:1..n r:l..n;  | \"all\" k:1..3;    k times: y:0..1",
        "3 3;ask 2 3;all 1;0;add 9",
        &["3 1;ask 3 2", "3 1;sub 1", "3 1;add9"],
    ),
    (
        "t:1..1e4;t times, sum(n)<=20:;\tn:1..20;\ta[n]:0..1",
        "2;1;0;2;1 1",
        &["2;20;0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0;1;0"],
    ),
    (
        "t:1..9;t times, sum(len(s))<=9: s:/[ab]+/;a[t]:1..9 sum(a)<=12",
        "2;ab;b;3 9",
        &["2;aaaaa;bbbbb;1 1", "2;a;b;4 9"],
    ),
    ("n:1..2e5;tree 1..n: u v w:1..9", "3;1 2 5;3 1 5", &["3;1 2 5;2 1 5", "3;1 2 5;3 3 5"]),
    (
        "n:1..500 m:0..1e4;graph 1..n, m edges, simple connected: u v where u<v",
        "3 2;1 2;1 3",
        &["3 1;1 2", "3 3;1 2;1 3;1 2", "2 1;2 1"],
    ),
    (
        "n:1..500 m:0..1e4;graph 0..n-1, m edges, directed acyclic: u v",
        "3 3;0 1;0 1;2 1",
        &["2 2;0 1;1 0", "2 1;1 1"],
    ),
    (
        "n:2..99;p[n-1]:1..i;n times:;  let v=i;  k:0..n-1 to[k]:1..n distinct where to!=v",
        "2;1;1 2;0",
        &["2;2;0;0", "2;1;1 1;0"],
    ),
    (
        "n:1..9;n times:;  name:/[a-z]([a-z ]{0,20}[a-z])?/ distinct age:1..99",
        "2;van der berg 30;li 4",
        &["2;li 3;li 4"],
    ),
    (
        "a:0..10^100 b:a..1e100;c:-(10^50-1)..5",
        "99 100000000000000000000000000000000000000000000;-7",
        &["10 9;0", "01 9;0", "1 9;6"],
    ),
    ("p,q:2..1e18 prime distinct", "999999999999999989 2", &["3215031751 2", "7 7"]),
    ("1..1000 times:;  n:1..9;  a[n]:0..9;\"0\"", "1;0;2;3 4;0", &["0", "1;0"]),
    ("n:1..99;a[n]:1..1e9 where a%1000==0&&(i==1||a!=a[i-1])", "2;1000 2000", &["2;1000 1000", "1;7"]),
    ("x:0..10^100 where x!=0;s:/[01]{1,3}/ where s!=1", "7;01", &["0;01", "7;1"]),
    (
        "q:1..9;q times, sum(len(s))<=9:;  | \"add\" s:/[ab]+/;  | \"ask\" s:/[ab]+/",
        "2;add aaaa;ask bbbbb",
        &["2;add aaaaa;ask bbbbb", "1;add aaaaaaaaaa"],
    ),
    ("k:0..12;a[2^k]:0..1 x=k+1", "1;0 1 2", &["1;0 1 3"]),
];

fn lines(text: &str) -> String {
    text.replace(';', "\n") + "\n"
}

fn format(text: &str) -> Format {
    lines(text).parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn each_form_accepts_what_it_describes_and_nothing_else() {
    for (text, valid, invalid) in FORMS {
        let format = format(text);
        assert_eq!(format.read(&lines(valid)).map(|case| case.text), Ok(lines(valid)), "{text}");
        invalid.iter().for_each(|input| assert!(format.read(&lines(input)).is_err(), "{text} took {input}"));
    }
}

#[test]
fn a_format_and_an_input_may_be_saved_in_any_way() {
    let untidy = |text: &str| format!("\u{feff}{}", text.replace(';', " \r\n\r\n"));
    for (text, valid, _) in FORMS {
        let input = if valid.contains("van der") { valid.to_string() } else { valid.replace(' ', " \t") };
        let read = untidy(text).parse::<Format>().unwrap().read(&untidy(&input));
        assert_eq!(read.map(|case| case.text), Ok(lines(valid)), "{text}");
    }
}

#[test]
fn cases_are_varied_and_read_back_at_every_size_and_in_every_style() {
    for (text, valid, _) in FORMS {
        let (mut format, mut seen) = (format(text), HashSet::new());
        format.learn(&lines(valid));
        let any = (0..200).map(|size| Shape { has_small_numbers: size % 3 == 0, ..Shape::up_to(size % 40) });
        for (seed, shape) in (0..).zip(any.chain(Style::ALL.map(|style| Shape::full(Some(style), 2000)))) {
            let case = format
                .generate(&mut Dice::seeded(seed), shape)
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(format.read(&case.text).map(|again| again.text).as_ref(), Ok(&case.text), "{text}");
            seen.insert(case.text);
        }
        assert!(seen.len() > 50, "{text} gave {} cases", seen.len());
    }
}

#[test]
fn a_full_case_reaches_the_limits() {
    for (text, counts) in [
        ("n:1..5e4;a[n]:1..n distinct where a!=i", &[50_000][..]),
        ("n,m:1..300;n times: row:/[.#]{m}/", &[300, 300]),
        ("n:2..2e4 m:1..3e4;graph 1..n, m edges, simple connected: u v", &[20_000, 30_000]),
        ("n:2..200 m:1..1e9;graph 1..n, m edges, simple: u v", &[200, 19_900]),
        ("n,q:1..2e4;q times: l:1..n r:l+1..n", &[20_000, 20_000]),
        ("n:1..100;n times, distinct: x,y:0..9", &[100]),
    ] {
        for style in Style::ALL {
            let case =
                format(text).generate(&mut Dice::seeded(1), Shape::full(Some(style), LARGEST_SIZE)).unwrap();
            assert_eq!(&numbers(case.text.lines().next().unwrap()), counts, "{text} {style:?}");
        }
    }
    let format = format("t:1..1e4;t times, sum(n)<=5e4:;  n:1..5e4;  a[n]:0..9");
    let counts =
        |seed| format.generate(&mut Dice::seeded(seed), Shape::full(None, LARGEST_SIZE)).unwrap().counts;
    let splits = HashSet::from_iter((0..30).map(counts).map(|counts| (counts[0].1, counts[1].1)));
    assert_eq!(splits, HashSet::from([(1, 50_000), (223, 224), (4166, 12), (10_000, 5)]));
}

#[test]
fn some_graphs_are_the_largest_complete_one_that_the_limits_allow() {
    let format = format("n:1..1e5 m:0..5000;graph 1..n, m edges, simple: u v");
    let case = |seed| format.generate(&mut Dice::seeded(seed), Shape::full(None, LARGEST_SIZE)).unwrap();
    assert!((0..40).any(|seed| case(seed).text.starts_with("100 4950\n")));
}

#[test]
fn a_format_that_asks_for_too_much_is_capped_or_refused() {
    let case = format("n:1..1e18;n times: \"x\"")
        .generate(&mut Dice::seeded(0), Shape::full(None, usize::MAX))
        .unwrap();
    assert_eq!((case.counts[0].1, case.is_capped), (LARGEST_SIZE as i128, true));
    for text in [
        "x:1..2;1e18 times: y:1..2",
        "n:1e18..1e18;a[n]:1..2",
        "x:1..2;s:/a{1e18}/",
        "x:1..2;tree 1..1e18: u v",
        "x:1..2;1e6 times: 1e6 times: \"x\"",
    ] {
        let error = format(text).generate(&mut Dice::seeded(0), Shape::up_to(5)).unwrap_err();
        assert!(error.line == 2 && error.cause.contains("at most"), "{text}: {error}");
    }
}

#[test]
fn a_format_that_allows_no_input_names_the_line() {
    for text in [
        "n:1..1;u,v:1..n where u!=v",
        "n:5..9;a[n]:1..4 distinct",
        "n:1..9;m:n+1..n",
        "n:5..9;graph 1..n, 2 edges, connected: u v",
        "n:1..9;p:24..28 prime",
    ] {
        assert_eq!(
            format(text).generate(&mut Dice::seeded(0), Shape::up_to(5)).unwrap_err().line,
            2,
            "{text}"
        );
    }
}

#[test]
fn a_mistake_gets_its_line_its_column_and_what_would_be_right() {
    for (text, line, column, advice) in [
        ("n:1..9;a[m]:1..9", 2, 3, "did you mean `n`?"),
        ("n:1...9", 1, 6, "a number or an earlier name"),
        ("n:100", 1, 6, "`1..100`"),
        ("n 1..9", 1, 2, "`n:1..100`"),
        ("n:9..1", 1, 3, "lower bound comes first"),
        ("n:1..9;a[n]:1..2n", 2, 10, "`2*n`"),
        ("n:1..9;a[n]:1..9 distnct", 2, 11, "`distinct`"),
        ("n:1..9;n time: x:1..9", 2, 3, "`times`"),
        ("n:1..9;n times x:1..9", 2, 9, "`:`"),
        ("n:1..9;n times:;x:1..9", 2, 9, "indent"),
        ("n:1..9;  x:1..9", 2, 3, "indentation"),
        ("x,y:1..9 where x=y", 1, 17, "`==`"),
        ("s:/[a-z{3}/", 1, 4, "never closed"),
        ("\"add x:1..9", 1, 1, "never closed"),
        ("n:1..9;a[n]:1..9;x:1..a", 3, 6, "`a[1]`"),
        ("n:1..9;graph 1..n, 3 edges, conected: u v", 2, 22, "`connected`"),
        ("x:1..i", 1, 6, "loop"),
        ("# nothing", 1, 1, "empty"),
    ] {
        let error = lines(text).parse::<Format>().unwrap_err();
        assert!(
            (error.line, error.column) == (line, column) && error.cause.contains(advice),
            "{text}: {error}"
        );
    }
    let error = format("n:1..9;n times: x:1..n").read("2\n1\n3\n").unwrap_err().to_string();
    assert_eq!(error, "line 3: at `3`: `x` must be an integer from 1 to 2 (line 2 of the format)");
}

/// The smallest failing case that is reached from a full one of `size`, and how many cases that took.
fn shrunk(text: &str, size: usize, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let format = format(text);
    let cases = (0..200).map(|seed| {
        format.generate(&mut Dice::seeded(seed), Shape::full(Some(Style::Random), size)).unwrap().text
    });
    let (mut smallest, mut tried) = ({ cases }.find(|case| fails(case)).unwrap(), 0);
    let start = smallest.clone();
    let mut keep = |text: String| {
        tried += 1;
        assert!(text.len() > 1000 || format.read(&text).is_ok(), "{text}");
        fails(&text).then(|| smallest = text).is_some()
    };
    format.shrink(&start, &mut keep, &mut || true).unwrap();
    (smallest.trim_end().replace('\n', ";"), tried)
}

#[test]
fn a_case_shrinks_by_its_structure() {
    let has_fall = |text: &str| numbers(text)[1..].windows(3).any(|it| it[0] > it[1] && it[1] > it[2]);
    assert_eq!(shrunk("n:1..99;a[n]:1..n distinct", 50, has_fall).0, "3;3 2 1");
    assert_eq!(shrunk("n:1..99;a[n]:-1e9..1e9", 50, has_fall).0, "3;2 1 0");
    assert_eq!(shrunk("n,m:1..99;n times: row:/[.#]{m}/", 400, |text| text.contains("#.#")).0, "1 3;#.#");
    assert_eq!(shrunk("s:/[a-z]{1,1e4}/", 5000, |text| text.contains("ok")).0, "ok");
    assert_eq!(shrunk("l:1..1e18 r:l..1e18", 1, |text| numbers(text)[1] - numbers(text)[0] > 99).0, "1 101");
    assert_eq!(shrunk("x:1..10^500", 500, |text| text.trim().len() > 2).0, "100");

    let has_fork =
        |text: &str| (1..100).any(|node| numbers(text)[1..].iter().filter(|&&end| end == node).count() > 2);
    assert_eq!(shrunk("n:1..99;tree 1..n: u v", 99, has_fork).0, "4;1 2;1 3;1 4");
    let has_cycle = |text: &str| numbers(text)[1] >= numbers(text)[0];
    assert!(
        shrunk("n,m:1..99;graph 1..n, m edges, simple connected: u v", 60, has_cycle).0.starts_with("3 3;")
    );

    let asks_for_a_large_one = |text: &str| {
        let rows = Vec::from_iter(text.lines().map(numbers));
        rows[2..].iter().any(|row| row.len() == 1 && rows[1][row[0] as usize - 1] > 900)
    };
    let queries = "n,q:1..999;a[n]:0..999;q times:;  | \"set\" p:1..n x:0..9;  | \"get\" p:1..n";
    assert_eq!(shrunk(queries, 300, asks_for_a_large_one).0, "1 1;901;get 1");
}

#[test]
fn a_failure_at_full_size_shrinks_in_few_steps() {
    let (smallest, tried) =
        shrunk("n:1..2e5;a[n]:0..1e6", 200_000, |text| text.contains("77777 ") || text.ends_with("77777\n"));
    assert!(smallest.starts_with("1;") && tried < 200, "{smallest} after {tried}");
    let (smallest, tried) = shrunk("n:1..2e5;a[n]:0..1e6", 20_000, |text| text.split(' ').count() > 4321);
    assert!(smallest.starts_with("4322;0 0 0") && tried < 500, "{} after {tried}", &smallest[..20]);
}

#[test]
fn damaged_formats_are_refused_or_work() {
    let mut random = random(0);
    for _ in 0..1500 {
        let [mut text, donor] = [(); 2].map(|()| lines(FORMS[random.random_range(0..FORMS.len())].0));
        let [at, from] = [&text, &donor].map(|text| random.random_range(0..text.len()));
        let [end, to] = [(at, &text), (from, &donor)]
            .map(|(start, text)| text.len().min(start + random.random_range(0..6)));
        text.replace_range(at..end, &donor[from..to]);
        exercise(&text);
    }
}
