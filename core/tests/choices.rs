//! Recording, mutating, guiding and shrinking, on generators that were written with none of it in mind.

use std::rc::Rc;

use rand::Rng;
use tiltyard_core::guide::{Guide, Progress};
use tiltyard_core::{Dice, Hint, random, shrink};

/// A length, a loop, and something after it.
fn plain(dice: &mut Dice) -> (Vec<usize>, usize) {
    ((0..dice.range(1..=50)).map(|_| dice.range(0..=999)).collect(), dice.range(0..=1 << 40))
}

/// The text of the smallest case that the first 20 failing seeds shrink to, if they all agree.
fn smallest(generate: impl Fn(&mut Dice) -> String, fails: impl Fn(&str) -> bool) -> String {
    let starts = (0..).map(|seed| Dice::seeded(seed).record(&generate)).filter(|(text, _)| fails(text));
    let ends = starts.take(20).map(|(text, choices)| {
        let end = shrink::by_choices(&choices, &generate, |text| fails(text).then_some(()), || true);
        end.map_or(text, |(text, ())| text)
    });
    let ends = Vec::from_iter(ends);
    assert!(ends.iter().all(|end| *end == ends[0]), "{ends:?}");
    ends[0].clone()
}

#[test]
fn a_mutation_changes_one_part_and_leaves_the_rest() {
    let ((list, last), choices) =
        (0..).map(|seed| Dice::seeded(seed).record(plain)).find(|it| it.0.0.len() == 30).unwrap();
    let mut random = random(1);
    let mutants = (0..2000).map(|seed| {
        plain(&mut Dice::replaying(&choices.mutated(&choices, Hint::default(), &mut random), seed))
    });
    let mutants = Vec::from_iter(mutants);
    assert!(mutants.iter().all(|(other, end)| other.len() == list.len() || *end == last));
    let without = |list: &[usize], at: usize| [&list[..at], &list[at + 1..]].concat();
    for at in 0..list.len() {
        let is_changed_alone = |other: &Vec<usize>| {
            other.len() == 30 && other[at] != list[at] && without(other, at) == without(&list, at)
        };
        assert!(mutants.iter().any(|(other, _)| is_changed_alone(other)), "{at}");
    }
    assert!((0..20).any(|at| mutants.contains(&(without(&list, at), last))));
}

#[test]
fn a_guide_reaches_what_chance_never_would() {
    const WANTED: [usize; 8] = [314, 159, 265, 358, 979, 323, 846, 264];
    let (mut guide, mut random) = (Guide::new(1.0), random(1));
    let is_found = (0..1000).any(|_| {
        let mut input = guide.propose(&mut random).unwrap_or_default().0;
        let ((list, _), choices) = Dice::replaying(&input.choices, random.next_u64()).record(plain);
        input.choices = choices;
        let level = list.iter().zip(WANTED).take_while(|(got, wanted)| *got == wanted).count();
        let hint = list
            .get(level)
            .zip(WANTED.get(level))
            .map_or(Hint::default(), |(&got, &wanted)| Hint(got as u64, wanted as u64));
        let progress = Progress { goal: 0, level: level as u8, hint, is_likely: false };
        guide.observe(&Rc::new(input), [progress].into_iter(), 1e-5);
        level == WANTED.len()
    });
    assert!(is_found);
}

#[test]
fn a_guide_goes_through_a_pattern_in_order_with_no_hint() {
    let wanted = |at: usize| at * at / 3 % 4;
    let generate = |dice: &mut Dice| Vec::from_iter((0..100).map(|_| dice.range(0..=3)));
    let (mut guide, mut random) = (Guide::new(1.0), random(1));
    // Changing any choice at random would take 300 runs for each step.
    let is_found = (0..2000).any(|_| {
        let mut input = guide.propose(&mut random).unwrap_or_default().0;
        let (list, choices) = Dice::replaying(&input.choices, random.next_u64()).record(generate);
        input.choices = choices;
        let level = (0..100).take_while(|&at| list[at] == wanted(at)).count() as u8;
        guide.observe(&Rc::new(input), [Progress { level, ..Progress::default() }].into_iter(), 1e-5);
        level == 100
    });
    assert!(is_found);
}

#[test]
fn integers_of_any_width_stay_in_range_read_back_and_shrink_towards_zero() {
    for (low, high) in
        [(i128::MIN, i128::MAX), (-5, 1 << 70), (-(1 << 70), -3), (7, 7), (0, u64::MAX.into()), (-9, 2)]
    {
        let generate = |dice: &mut Dice| dice.integer(low..=high);
        for seed in 0..200 {
            let (value, choices) = Dice::seeded(seed).record(generate);
            assert_eq!(generate(&mut Dice::new(&choices.to_bytes())), value);
            let edited = choices.mutated(&choices, Hint::default(), &mut random(seed));
            let others =
                [generate(&mut Dice::replaying(&edited, 0)), generate(&mut Dice::new(&[seed as u8; 20]))];
            assert!(others.iter().all(|other| (low..=high).contains(other)));
        }
        for wanted in [low, high, low.midpoint(high)] {
            assert_eq!(Dice::seeded(0).biased_integer(low..=high, || wanted), wanted);
        }
    }
    let wide = |dice: &mut Dice| dice.integer(i128::MIN..=i128::MAX).to_string();
    assert_eq!(
        smallest(wide, |text| text.parse::<i128>().unwrap() < -(10_i128.pow(30))),
        format!("-1{:030}", 1)
    );
}

#[test]
fn a_grid_of_plain_loops_loses_rows_and_columns() {
    let grid = |dice: &mut Dice| {
        let (rows, columns) = (dice.range(1..=12), dice.range(1..=12));
        let mut row = |_| String::from_iter((0..columns).map(|_| dice.pick(&['.', 'a', 'b'])));
        Vec::from_iter((0..rows).map(&mut row)).join("/")
    };
    assert_eq!(smallest(grid, |text| text.contains("bab")), "bab");
}

#[test]
fn two_arrays_of_one_length_lose_items_together() {
    let arrays = |dice: &mut Dice| {
        let length = dice.range(1..=30);
        let first = String::from_iter((0..length).map(|_| dice.pick(&['a', 'b', 'c'])));
        first + &String::from_iter((0..length).map(|_| dice.pick(&['x', 'y', 'z'])))
    };
    let fails =
        |text: &str| text.chars().zip(text.chars().skip(text.len() / 2)).any(|pair| pair == ('c', 'z'));
    assert_eq!(smallest(arrays, fails), "cz");
}

#[test]
fn a_generator_that_retries_or_panics_on_the_simplest_choices_still_shrinks() {
    let awkward = |dice: &mut Dice| {
        let odd = std::iter::repeat_with(|| dice.range(0..=1 << 40)).find(|number| number % 2 == 1).unwrap();
        assert!(odd > 1);
        odd.to_string()
    };
    let (_, choices) = Dice::seeded(0).record(awkward);
    let (text, ()) = shrink::by_choices(&choices, awkward, |_| Some(()), || true).unwrap();
    assert_eq!(text, "3");
}

#[test]
fn a_long_case_shrinks_in_few_evaluations() {
    let generate = |dice: &mut Dice| {
        let length = dice.biased(1..=200_000, || 200_000);
        String::from_iter((0..length).map(|_| if dice.range(0..=usize::MAX) < 1 << 48 { 'a' } else { 'b' }))
    };
    let ((_, choices), mut evaluations) = (Dice::seeded(0).record(generate), 0);
    let fails = |text: &String| {
        evaluations += 1;
        text.contains("bab").then_some(())
    };
    assert_eq!(shrink::by_choices(&choices, generate, fails, || true).unwrap().0, "bab");
    assert!(evaluations < 100, "{evaluations}");
}
