//! A page as HTML that needs no other file. `maud` escapes every text that goes in.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::plot::{self, Plot};
use crate::replay::Replay;
use crate::{File, Finding, Listing, Page, Palette, Section, Table, Tone, text};

const STYLE: &str = include_str!("../assets/page.css");
const SCRIPT: &str = include_str!("../assets/page.js");
/// The browser itself then refuses any request.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// With fewer sections, a list of them is only in the way.
const FEWEST_FOR_CONTENTS: usize = 4;

/// The page and, if `attach` is set, the files of its plots and tables, to which it then links.
pub fn render(page: &Page, attach: bool) -> (String, Vec<File>) {
    let mut writer = Writer { palette: page.colours(), attach, files: Vec::new(), taken: BTreeSet::new() };
    let anchors: Vec<String> =
        page.sections.iter().map(|section| writer.unique(&section.title, "")).collect();
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (page.title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                header {
                    h1 { (page.title) }
                    @if !page.subtitle.is_empty() { p.note { (page.subtitle) } }
                }
                (findings(&page.findings))
                @if anchors.len() >= FEWEST_FOR_CONTENTS {
                    nav { @for (section, anchor) in page.sections.iter().zip(&anchors) {
                        a href={ "#" (anchor) } { (section.title) }
                    } }
                }
                @for (section, anchor) in page.sections.iter().zip(&anchors) {
                    section id=(anchor) { (writer.section(section, true)) }
                }
                @if !page.reproduce.is_empty() {
                    footer {
                        h2 { "To reproduce" }
                        dl { @for (label, fact) in &page.reproduce { dt { (label) } dd { code { (fact) } } } }
                    }
                }
            } script { (PreEscaped(SCRIPT)) } }
        }
    };
    // A checkout may have given the style and the script CRLF line ends, and so may a program's output.
    (text::harmless(&markup.into_string().replace("\r\n", "\n")), writer.files)
}

struct Writer {
    palette: Palette,
    attach: bool,
    files: Vec<File>,
    taken: BTreeSet<String>,
}

impl Writer {
    fn section(&mut self, section: &Section, top: bool) -> Markup {
        let heading = html! {
            @if section.title.is_empty() {} @else if top { h2 { (section.title) } } @else { h3 { (section.title) } }
        };
        let contents = html! {
            @if !section.introduction.is_empty() { p { (section.introduction) } }
            (findings(&section.findings))
            @if !section.plots.is_empty() { .columns { @for plot in &section.plots { (self.plot(plot)) } } }
            @for replay in &section.replays { (self.replay(replay)) }
            @if !section.listings.is_empty() { .listings { @for it in &section.listings { (listing(it)) } } }
            @for table in &section.tables { (self.table(table)) }
            @for part in &section.parts { (self.section(part, false)) }
        };
        html! {
            @if section.folded { details { summary { (heading) } (contents) } } @else { (heading) (contents) }
        }
    }

    fn plot(&mut self, plot: &Plot) -> Markup {
        let (svg, width) = plot.draw(&self.palette);
        let link = self.attach(&plot.name, "svg", |_| text::harmless(&svg).into_bytes());
        html! {
            figure.plot.wide[width > plot::WIDTH + plot::WIDTH / 5] style={ "--width:" (width) "px" } {
                .scroll role="img" aria-label=(plot.title) { (PreEscaped(svg)) }
                figcaption { (plot.caption) " " (link) }
            }
        }
    }

    fn replay(&mut self, replay: &Replay) -> Markup {
        let link = self.attach(&replay.name, "svg", |palette| replay.picture(palette).into_bytes());
        replay.html(&self.palette, link)
    }

    fn table(&mut self, table: &Table) -> Markup {
        let link = self.attach(&table.name, "csv", |_| table.csv());
        html! {
            figure.table {
                (title(&table.title))
                (table.html(&self.palette))
                figcaption { (table.caption) " " (link) }
            }
        }
    }

    /// Adds a file and gives the link to it.
    fn attach(&mut self, name: &str, kind: &str, bytes: impl FnOnce(&Palette) -> Vec<u8>) -> Markup {
        if !self.attach {
            return html! {};
        }
        let file = self.unique(name, &format!(".{kind}"));
        self.files.push((file.clone(), bytes(&self.palette)));
        html! { a.file href=(file) { (kind.to_uppercase()) } }
    }

    fn unique(&mut self, name: &str, ending: &str) -> String {
        let plain = text::slug(name);
        let numbered = (2..).map(|number| format!("{plain}-{number}{ending}"));
        let mut candidates = std::iter::once(format!("{plain}{ending}")).chain(numbered);
        candidates.find(|name| self.taken.insert(name.clone())).expect("the candidates never end")
    }
}

fn findings(findings: &[Finding]) -> Markup {
    html! {
        @if !findings.is_empty() {
            ul.findings { @for finding in findings {
                li.caution[finding.tone == Tone::Caution].fault[finding.tone == Tone::Fault] {
                    strong { (finding.headline) } " " (finding.detail)
                }
            } }
        }
    }
}

fn listing(listing: &Listing) -> Markup {
    // A browser drops the first newline of a `pre`, so it gets one that is not the text's.
    html! { figure { (title(&listing.title)) pre tabindex="0" { "\n" (listing.text) } } }
}

fn title(text: &str) -> Markup {
    html! { @if !text.is_empty() { h4 { (text) } } }
}
