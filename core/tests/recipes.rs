//! Recipes give valid cases, of the size that was asked for.

use tiltyard_core::format::{Format, Recipes};
use tiltyard_core::random;

#[test]
fn every_recipe_gives_a_case_that_reads_back() {
    for text in [
        "n:1..1e5\na[n]:1..n distinct\nb[n]:-5..1e18 sorted",
        "s:/[a-z]{1,1e5}/\nt:/(ab|c){1,99}/",
        "n:2..1e5 q:1..1e5\nq times:\n  | \"add\" u,v:1..n where u!=v\n  | \"ask\" l:1..n r:l..n",
        "n:2..1e5 m:n-1..2e5\ngraph 1..n, m edges, simple connected: u v w:0..1.000",
        "t:1..99\nt times, sum(n)<=1e5:\n  n:1..1e5\n  a[n]:0..0",
        "x:-1e38..1e38",
    ] {
        let (format, mut random) = (text.parse::<Format>().unwrap(), random(0));
        let recipes = Recipes::new(Some(&format), [777, i128::MAX]);
        let mut recipe = recipes.any(&mut random);
        for round in 0..300 {
            recipe =
                if round % 3 == 0 { recipes.any(&mut random) } else { recipes.near(&recipe, &mut random) };
            let case = format.follow(&recipe, 1 + round % 40).unwrap();
            assert_eq!(format.read(&case.text).unwrap().text, case.text, "{text}");
            assert_eq!(format.follow(&recipe, 1 + round % 40).unwrap(), case);
        }
    }
}

#[test]
fn a_size_counts_the_longest_list_over_all_its_rounds() {
    for (format, text, size) in [
        ("n:1..9\nn times: a[3]:0..9", "2\n1 2 3\n4 5 6", 2),
        ("t:1..9\nt times: s:/a{1,9}/", "2\naaa\naaaa", 7),
        ("n:1..9\ntree 1..n: u v", "3\n1 2\n1 3", 3),
        ("x:1..99", "77", 1),
    ] {
        assert_eq!(format.parse::<Format>().unwrap().read(text).unwrap().size, size, "{format}");
    }
}
