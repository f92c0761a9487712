//! The `tune` command.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tiltyard_core::text::{printable, quote};
use tiltyard_reports::Finding;

use super::Chosen;
use super::options::RunOptions;
use super::results::{self, Printed};
use crate::arena::tournament::Origins;
use crate::arena::tune::{self, Asked, MOST_GAMES, Summary, Tunable, Tuner};
use crate::arena::{Bot, GamePages};
use crate::command::{Common, Status};
use crate::records::Folder;
use crate::{interrupt, output};

const USUAL_GAMES: u64 = 4000;

/// Find good values for a bot's constants, and measure what they gain
#[derive(clap::Args)]
#[command(after_help = super::after_help(
    "{name} tune \"bot.cpp --depth {depth}\" --param depth=1..8:4\n\
     {name} tune bot.py --param C=0.1..3.0 --param WIDTH=2..50 --for 10m    (it reads its environment)"
))]
pub struct Args<G: GamePages> {
    /// The BOT; {NAME} in it stands for a value, which is also in its environment as NAME
    bot: String,
    /// A constant, or a built-in bot's setting; bounds with no decimal point make an integer
    #[arg(long = "param", value_name = "NAME=LOW..HIGH[:START]", required = true)]
    parameters: Vec<Asked>,
    /// Games for the search, after which a quarter as many measure the gain; raise it to go on
    /// [default: 4000, or all that --for allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=MOST_GAMES))]
    games: Option<u64>,
    #[command(flatten)]
    options: RunOptions<G>,
}

pub fn run<Own: GamePages>(args: Args<Own>, common: &Common) -> Result<Status> {
    match args.options.game.choose(args.options.limits)? {
        Chosen::Own(game) => play(game, args, common),
        Chosen::Referee(game) => play(game, args, common),
    }
}

fn play<G: GamePages>(game: G, args: Args<impl GamePages>, common: &Common) -> Result<Status> {
    let RunOptions { out, deadline, limits, .. } = args.options;
    let bot = Tunable::<G>::new(&args.bot, args.parameters)?;
    interrupt::defer();
    if let Some((start, opening)) = bot.with("", &bot.start())?.external().zip(game.opening(limits)?) {
        let name = quote(&bot.label);
        start.check_start(&opening, limits).with_context(|| format!("the bot {name} cannot start"))?;
    }
    let games = args.games.unwrap_or(if deadline.is_some() { MOST_GAMES } else { USUAL_GAMES });
    let game = game.apart_from(&Bot::names_of_files(&bot.program)?);
    let tuner = Tuner { game, bot, games: games.next_multiple_of(2), limits, seed: common.seed, deadline };
    let path = out.map_or_else(|| tuner.own_folder(), Ok)?;
    let (mut folder, mut origins) = (Folder::resume(&path, "tune")?, Origins::default());
    let played = tuner.play(&folder, &mut origins);
    results::finish(played, &origins, "the same command", || {
        conclude(&Summary::read::<G>(&path)?, &mut folder, &origins, common)
    })
}

fn conclude(summary: &Summary, folder: &mut Folder, origins: &Origins, common: &Common) -> Result<()> {
    let page = tune::draft(summary).publish(folder)?;
    let printed = if common.json {
        Printed::Json(as_json(summary))
    } else {
        let [answer, matters] = [tune::answer(summary), tune::matters(summary)]
            .map(|Finding { headline, detail, .. }| format!("{headline}\n{}", printable(&detail)));
        Printed::Text(format!("{}\n\n{answer}\n\n{}", table(summary), matters.trim_end()))
    };
    results::print(printed, &tune::cautions(summary), origins, folder, &page)
}

fn table(summary: &Summary) -> String {
    let titles = ["Parameter", "Tuned", "Start", "Range", "Matters"].map(String::from).to_vec();
    let rows = summary.parameters.iter().map(|tuned| {
        let it = &tuned.parameter;
        vec![
            it.name.clone(),
            it.show(tuned.value),
            it.show(it.domain.start),
            it.range(),
            tuned.matters().to_owned(),
        ]
    });
    output::columns(&Vec::from_iter(std::iter::once(titles).chain(rows)), 1)
}

fn as_json(summary: &Summary) -> Value {
    let (gain, all) = (summary.gain(), || summary.parameters.iter().map(|it| (&it.parameter.name, it)));
    json!({
        "games": summary.games, "measuring_games": summary.measuring_games(),
        "params": Value::from_iter(all().map(|(name, it)| (name, it.parameter.json(it.value)))),
        "start": Value::from_iter(all().map(|(name, it)| (name, it.parameter.json(it.parameter.domain.start)))),
        "matters": Value::from_iter(all().map(|(name, it)| (name, it.effect.is_shown()))),
        "elo": gain.map(|it| it.elo.value), "low": gain.map(|it| it.elo.low), "high": gain.map(|it| it.elo.high),
        "one_sided": gain.map(|it| it.one_sided), "gain_shown": summary.has_gained(),
        "forfeits": summary.forfeits.as_ref().map_or(0, |forfeits| forfeits.games),
    })
}
