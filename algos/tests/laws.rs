//! Every law of every problem rejects some wrong answer. A law with no row here fails the test.

use tiltyard_algos::{Problem, Visitor, visit_problems};

const MAZE: &str = "2 3\nx..\n..#\n1\nE";
const UNMOVED: &str = "2 3\nx..\n..#\n0";
const POSITION: &str = "..0.1.\n..0.1#";
const OTHER_POSITION: &str = ".0..1.\n.0..1#";
const QUERY: &str = "2\nBAL LOBE\n1\nABL *";
const OTHER_QUERY: &str = "2\nBAL LOBE\n1\nBELO *";
const MOVES: &str = "2\nJE JEU\nall\n1\n15/15/15/15/15/15/15/7J7/15/15/15/15/15/15/15 EU/";
const OTHER_MOVES: &str = "1\nJA\nall\n1\n15/15/15/15/15/15/15/7J7/15/15/15/15/15/15/15 A/";

/// A problem, the start of one of its laws, a case, and another case whose answer is given to it by mistake.
const MISTAKES: &[[&str; 4]] = &[
    ["marbles", "rotating the maze", MAZE, UNMOVED],
    ["marbles", "mirroring the maze", MAZE, UNMOVED],
    ["marbles", "tilting twice", MAZE, UNMOVED],
    ["marbles", "marbles never appear", MAZE, "2 3\n.xx\n..#\n0"],
    ["marbles", "marbles never appear", MAZE, "2 3\n...\n..#\n0"],
    ["marbles", "walls and holes", MAZE, "2 3\n..x\n..O\n0"],
    ["territory-score", "swapping the players", POSITION, OTHER_POSITION],
    ["territory-score", "mirroring the board", POSITION, OTHER_POSITION],
    ["territory-score", "turning rows into columns", POSITION, OTHER_POSITION],
    ["territory-voronoi", "swapping the players", POSITION, OTHER_POSITION],
    ["territory-voronoi", "mirroring the board", POSITION, OTHER_POSITION],
    ["territory-voronoi", "turning rows into columns", POSITION, OTHER_POSITION],
    ["scrabble-score", "A word scores the same backwards", "1\nJEU 3 1 1", "1\nJEU 1 1 3"],
    ["scrabble-score", "Doubling every letter", "1\nJEU", "1\nJE"],
    ["scrabble-words", "A blank in place of a tile", QUERY, OTHER_QUERY],
    ["scrabble-words", "Whether a word fits", QUERY, OTHER_QUERY],
    ["scrabble-moves", "Transposing the board", MOVES, OTHER_MOVES],
    ["scrabble-moves", "Turning the board half round", MOVES, OTHER_MOVES],
    ["scrabble-moves", "The best move alone", MOVES, OTHER_MOVES],
    ["scrabble-moves", "A blank in place of a tile", MOVES, OTHER_MOVES],
];

#[test]
fn every_law_accepts_the_right_answer_and_rejects_a_wrong_one() {
    struct RowsUsed(usize);
    impl Visitor for RowsUsed {
        fn visit<P: Problem>(&mut self) {
            let reference = P::rivals().remove(0);
            let solve = |case: &P::Case| reference.solve(case);
            for property in P::properties() {
                let (law, before) = (property.law, self.0);
                for [_, _, case, other] in
                    MISTAKES.iter().filter(|row| row[0] == P::NAME && law.starts_with(row[1]))
                {
                    let [case, other] = [case, other].map(|text| text.parse::<P::Case>().unwrap());
                    assert!(
                        (property.holds)(&case, &solve(&case), &solve),
                        "`{law}` rejects the right answer"
                    );
                    assert!(
                        !(property.holds)(&case, &solve(&other), &solve),
                        "`{law}` accepts a wrong answer"
                    );
                    self.0 += 1;
                }
                assert!(self.0 > before, "add a wrong answer that breaks `{law}`, of {}", P::NAME);
            }
        }
    }
    let mut used = RowsUsed(0);
    visit_problems(&mut used);
    assert_eq!(used.0, MISTAKES.len(), "a row matches no law");
}
