//! Pages that play one game, one maze or one disagreement.

use serde_json::Value;

use super::{assert_says, files, records};
use crate::support::Folder;

#[test]
fn the_linked_games_are_the_closest_and_the_heaviest_loss() {
    let folder = Folder::new();
    folder.run("tournament voronoi random --games 12 --out t").ok();
    let margin =
        |game: &Value| game["score"][0].as_u64().unwrap().abs_diff(game["score"][1].as_u64().unwrap());
    let number = |game: &Value| 1 + 2 * game["board"].as_u64().unwrap() + game["bots"][0].as_u64().unwrap();
    let mut games = records(&folder, "t/games.jsonl");
    games.sort_by_key(margin);
    let files = files(&folder, "t");
    for game in [&games[0], &games[11]] {
        let file = format!("replays/{}.html", number(game));
        assert_says(&files["index.html"], &format!("href=\"./{file}\""));
        assert_says(
            &files[&file],
            &format!("Land: {}–{}.</li><li>voronoi beats random", game["score"][0], game["score"][1]),
        );
    }
    assert_eq!(files.keys().filter(|name| name.starts_with("replays/")).count(), 2);

    for game in &games {
        let shown = folder.run(&format!("replay t {} --json", number(game))).json();
        assert_eq!((&shown["score"], &shown["turns"]), (&game["score"], &game["turns"]));
    }
}

#[test]
fn replay_replaces_nothing_and_names_what_is_missing() {
    let folder = Folder::new();
    folder.run("tournament voronoi random --games 2 --out t").ok();
    folder.write("t/game-2.html", "mine");
    for _ in 0..2 {
        let shown = folder.run("replay t 2").ok();
        assert!(shown.ends_with("Replay: t/game-2-2.html\n") && !shown.contains('\u{1b}'), "{shown}");
    }
    assert_eq!(folder.read("t/game-2.html"), "mine");
    assert_says(
        &folder.run("replay t 3").refused(),
        "no game 3; numbers start at 1, and the highest there is 2",
    );
    assert_says(&folder.run("replay t 1 --set parts").refused(), "no set of games named `parts`");
    assert_says(&folder.run("replay nowhere 1").refused(), "there is no folder nowhere");
    assert_says(&folder.run("render nowhere").refused(), "there is no folder nowhere");
}

#[test]
fn a_maze_is_played_tilt_by_tilt_until_a_page_is_full() {
    let folder = Folder::new();
    folder.write("maze.txt", "1 5\nx.x.O\n2\nOE\n");
    folder.run("marbles maze.txt --page short.html").ok();
    assert_says(
        &folder.read("short.html"),
        "<li>Tilt 1, west: 2 marbles.</li><li>Tilt 2, east: 0 marbles.</li></ul>",
    );
    folder.run("marbles maze.txt --repeat 1000000000 --page long.html").ok();
    assert_says(&folder.read("long.html"), "This page stops after 4,999 tilts.");
}
