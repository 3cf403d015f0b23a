//! `completions` and `man`, both made from the definition of the arguments.

use std::path::PathBuf;

use clap_mangen::Man;

use crate::help::definition;
use crate::output::write_output;

/// Print a script that lets a shell complete commands and options
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // Into memory, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition(), "contactrules", &mut script);
        write_output(None, |out| out.write_all(&script))
    }
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
pub struct Manual {
    /// Write contactrules.1, contactrules-predict.1 and so on into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Manual {
    pub fn run(self) -> anyhow::Result<()> {
        let mut program = definition().disable_help_subcommand(true);
        program.build();
        let Some(folder) = self.output else {
            return write_output(None, |out| Man::new(program).render(out));
        };
        contactrules_io::make_folder(&folder)?;
        let mut pages = program.get_subcommands().chain([&program]).cloned().map(Man::new);
        pages.try_for_each(|page| {
            write_output(Some(&folder.join(page.get_filename())), |out| page.render(out))
        })
    }
}
