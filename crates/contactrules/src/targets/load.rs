//! Reading a target's files, settling its query and checking that they all agree with it.

use std::path::{Path, PathBuf};

use contactrules_io::{Error, Observer, Result, Silent, TextReader};
use contactrules_protein::{
    Alignment, Interpretation, NamedSequence, Profile, Query, ResidueTable, Rows,
    SecondaryStructure, Sequence, SequenceFile,
};

use super::id::Ids;
use super::suffix::{sibling_evidence_files, sibling_fasta_files};
use super::{ReadOptions, Target, TargetFiles};

/// Something read, with the name of its file.
pub(crate) struct Sourced<T> {
    pub value: T,
    pub file: String,
}

/// The preferred file of each kind.
#[derive(Default)]
struct Contents {
    file_count: usize,
    sequence: Option<Sourced<Rows>>,
    several_rows: Option<Sourced<Rows>>,
    profile: Option<Sourced<ResidueTable<[i8; 20]>>>,
    prediction: Option<Sourced<ResidueTable<SecondaryStructure>>>,
}

impl Contents {
    fn read(
        readers: impl IntoIterator<Item = Result<TextReader>>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut contents = Self::default();
        for reader in readers {
            let Sourced { value, file } = read(reader?, observer)?;
            contents.file_count += 1;
            match value {
                SequenceFile::Rows(rows) if rows.count() > 1 => {
                    keep_first(&mut contents.several_rows, rows, file, observer);
                }
                SequenceFile::Rows(rows) => match &contents.sequence {
                    Some(first) => check_same_sequence(
                        &only_sequence(first, None)?,
                        &Sourced { value: rows, file },
                    )?,
                    None => contents.sequence = Some(Sourced { value: rows, file }),
                },
                SequenceFile::Profile(table) => {
                    keep_first(&mut contents.profile, table, file, observer)
                }
                SequenceFile::SecondaryStructure(table) => {
                    keep_first(&mut contents.prediction, table, file, observer);
                }
            }
        }
        Ok(contents)
    }
}

impl Target {
    /// Reads one protein from texts in memory. It opens no file: the query of `options` can only
    /// name a row.
    pub fn read(
        name: &str,
        texts: Vec<TextReader>,
        options: &ReadOptions,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let id = Ids::default().claim(name);
        let nowhere = TargetFiles { id, files: Vec::new(), structure: None, has_company: false };
        let contents = Contents::read(texts.into_iter().map(Ok), observer)?;
        let targets =
            nowhere.settle(contents, None, options.query.as_deref(), options, observer)?;
        let [only] = targets.try_into().map_err(|several: Vec<_>| {
            Error::new(format!("expected one protein, and this is a batch of {}", several.len()))
        })?;
        only
    }
}

impl TargetFiles {
    /// Reads the files. They give one target, or one for each record of a batch.
    pub fn load(&self, options: &ReadOptions, observer: &dyn Observer) -> Result<Vec<Target>> {
        self.load_each(options, observer)?.into_iter().collect()
    }

    /// As [`TargetFiles::load`], but a record that cannot be a query fails without its batch.
    pub fn load_each(
        &self,
        options: &ReadOptions,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<Target>>> {
        let contents =
            Contents::read(self.files.iter().map(|path| TextReader::open(path)), observer)?;
        let (query_file, row_name) = match options.query.as_deref() {
            Some(query) if names_a_file(query) => (Some(Path::new(query)), None),
            name => (None, name),
        };
        self.settle(contents, query_file, row_name, options, observer)
    }

    fn settle(
        &self,
        mut contents: Contents,
        query_file: Option<&Path>,
        row_name: Option<&str>,
        options: &ReadOptions,
        observer: &dyn Observer,
    ) -> Result<Vec<Result<Target>>> {
        let own = contents.sequence.take();
        let has_rows = contents.several_rows.is_some();
        let query = match (query_file, row_name, own) {
            (Some(path), _, own) => {
                let query = Sourced { value: read_query(path)?, file: path.display().to_string() };
                if let Some(own) = own.filter(|_| !has_rows) {
                    check_same_sequence(&query, &own)?;
                }
                Some(query)
            }
            (None, Some(_), _) if has_rows => None,
            (None, _, Some(own)) => Some(only_sequence(&own, row_name)?),
            (None, Some(name), None) => {
                let cause =
                    format!("the query '{name}' is not a file, and {} has no rows", self.id);
                return Err(Error::new(cause));
            }
            (None, None, None) => sibling_query(&self.files)?,
        };

        if let Some(rows) = &contents.several_rows
            && interpret(rows, options, query.is_some())? == Interpretation::Batch
        {
            if contents.file_count > 1 || query_file.is_some() {
                let cause = "this is a batch of proteins, so it cannot share a query or a stem \
                             with another file";
                return Err(Error::new(cause).in_file(&rows.file));
            }
            return Ok(match row_name {
                Some(name) => self.batch([rows.value.sequence_named(name)?]),
                None => self.batch(rows.value.sequences()),
            });
        }
        Ok(vec![Ok(self.assemble(contents, query, row_name, observer)?)])
    }

    /// A bare sequence predicts poorly, so say if better evidence lies beside it.
    pub(crate) fn note_unused_homologues(&self, target: &Target, observer: &dyn Observer) {
        let mut beside = self.files.iter().flat_map(|path| sibling_evidence_files(path));
        if let (None, None) = (&target.alignment, &target.profile)
            && let Some(unused) = beside.find(|path| !self.files.contains(path))
        {
            observer.note(&format!("{} is not used unless you name it too", unused.display()));
        }
    }

    fn batch(&self, records: impl IntoIterator<Item = NamedSequence>) -> Vec<Result<Target>> {
        let mut ids = Ids::default();
        let target = |(index, record): (usize, NamedSequence)| {
            let name = match record.name {
                name if !name.is_empty() => name,
                _ if self.has_company => (index + 1).to_string(),
                _ => format!("{}_{}", self.id, index + 1),
            };
            // No claimed id holds an @, so these differ from those of every other file.
            let prefix = if self.has_company { format!("{}@", self.id) } else { String::new() };
            Ok(Target::from_sequence(prefix + &ids.claim(&name), record.sequence?))
        };
        records.into_iter().enumerate().map(target).collect()
    }

    fn assemble(
        &self,
        contents: Contents,
        mut query: Option<Sourced<Sequence>>,
        row_name: Option<&str>,
        observer: &dyn Observer,
    ) -> Result<Target> {
        let Contents { several_rows, profile, prediction, .. } = contents;
        let mut alignment: Option<Alignment> = None;
        if let Some(Sourced { value: rows, file }) = several_rows {
            let choice = match (&query, row_name) {
                (Some(query), _) => Query::Sequence { sequence: &query.value, source: &query.file },
                (None, Some(name)) => Query::Named(name),
                (None, None) => Query::First,
            };
            let aligned = alignment.insert(rows.into_alignment(choice, observer)?);
            query.get_or_insert_with(|| Sourced { value: aligned.query().clone(), file });
        }
        let Sourced { value: sequence, file: source } = match (query, &profile, &prediction) {
            (Some(query), ..) => query,
            (None, Some(table), _) => spelled_by(table, observer)?,
            (None, None, Some(table)) => spelled_by(table, observer)?,
            (None, None, None) => return Err(self.no_sequence()),
        };
        let profile = profile.map(|table| Profile::from_table(table.value, &sequence, &source));
        let states = prediction.map(|table| table.value.into_values_for(&sequence, &source));
        Ok(Target {
            id: self.id.clone(),
            alignment: alignment.filter(|alignment| alignment.depth() > 1).map(std::sync::Arc::new),
            profile: profile.transpose()?,
            secondary_structure: states.transpose()?,
            sequence,
        })
    }

    fn no_sequence(&self) -> Error {
        let cause = "by its name this is a structure; give a sequence, an alignment or a profile";
        Error::at_path(self.structure.as_deref().unwrap_or(Path::new(&self.id)), cause)
    }
}

fn read(mut reader: TextReader, observer: &dyn Observer) -> Result<Sourced<SequenceFile>> {
    Ok(Sourced { value: SequenceFile::read(&mut reader, observer)?, file: reader.name().into() })
}

fn keep_first<T>(slot: &mut Option<Sourced<T>>, value: T, file: String, observer: &dyn Observer) {
    match slot {
        Some(first) => observer.note(&format!("{file}: not used, in favour of {}", first.file)),
        None => *slot = Some(Sourced { value, file }),
    }
}

pub(super) fn names_a_file(query: &str) -> bool {
    query == "-" || Path::new(query).metadata().is_ok_and(|found| !found.is_dir())
}

/// Not every such file shows that it was cut between two rows, so the user is told its length.
fn spelled_by<T>(
    table: &Sourced<ResidueTable<T>>,
    observer: &dyn Observer,
) -> Result<Sourced<Sequence>> {
    let value = table.value.sequence()?;
    observer.note(&format!(
        "{}: the query is the {} residues that this file spells",
        table.file,
        value.len()
    ));
    Ok(Sourced { value, file: table.file.clone() })
}

fn only_sequence(rows: &Sourced<Rows>, name: Option<&str>) -> Result<Sourced<Sequence>> {
    let sequence = match name {
        Some(name) => rows.value.sequence_named(name)?.sequence,
        None => rows.value.first_sequence(),
    };
    Ok(Sourced { value: sequence?, file: rows.file.clone() })
}

fn check_same_sequence(query: &Sourced<Sequence>, other: &Sourced<Rows>) -> Result<()> {
    if other.value.first_sequence()? == query.value {
        return Ok(());
    }
    let cause = format!("the sequence differs from the query in {}", query.file);
    Err(Error::new(cause).in_file(&other.file))
}

fn read_if_one_sequence(path: &Path) -> Result<Option<Sourced<Sequence>>> {
    match read(TextReader::open(path)?, &Silent)? {
        Sourced { value: SequenceFile::Rows(rows), file } if rows.count() == 1 => {
            only_sequence(&Sourced { value: rows, file }, None).map(Some)
        }
        _ => Ok(None),
    }
}

/// The sequence in a FASTA file that is not among `files` but lies beside one of them.
pub(crate) fn sibling_query(files: &[PathBuf]) -> Result<Option<Sourced<Sequence>>> {
    let siblings = files.iter().flat_map(|path| sibling_fasta_files(path));
    for path in siblings.filter(|path| !files.contains(path)) {
        if let Some(query) = read_if_one_sequence(&path)? {
            return Ok(Some(query));
        }
    }
    Ok(None)
}

/// Reads a file that holds exactly one sequence.
pub fn read_query(path: &Path) -> Result<Sequence> {
    read_if_one_sequence(path)?
        .map(|query| query.value)
        .ok_or_else(|| Error::at_path(path, "a query file must hold exactly one sequence"))
}

/// The user's word comes first, then the content. Rows that could be either are an alignment if
/// they come with a query, since a batch has none.
fn interpret(
    rows: &Sourced<Rows>,
    options: &ReadOptions,
    has_query: bool,
) -> Result<Interpretation> {
    let implied = || rows.value.interpretation().or(has_query.then_some(Interpretation::Alignment));
    options.interpretation.or_else(implied).ok_or_else(|| {
        Error::new(format!(
            "the {} records have one length and no gaps, so they may be an alignment or a batch; \
             say which with --as alignment or --as batch",
            rows.value.count()
        ))
        .in_file(&rows.file)
    })
}
