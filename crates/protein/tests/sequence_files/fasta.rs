use contactrules_protein::{Interpretation, MAX_RESIDUES};

use crate::{refusal, rows};

#[test]
fn every_way_of_typing_a_sequence_gives_the_same_one() {
    let typed = [
        ">a\nMKVLEW",
        "MKVLEW\n",
        ">a\nmkvlew\n",
        ">a\nMKvleW\n",
        "\u{feff}>a b\r\nMKV\r\n\r\nLEW*\r\n",
        "Clustal input, 2 3 2024\n# note\n>a\n;note\nMKV\n!note\nLEW\n",
        "  >\n   1 MKV LEW 6\n",
        ">a\nMK-V..LEW\n\0",
        ">consensus\nMKVLEW",
    ];
    for text in typed {
        assert_eq!(rows(text).first_sequence().unwrap().to_string(), "MKVLEW", "{text:?}");
    }
}

#[test]
fn rare_and_ambiguous_residues_are_unknown() {
    assert_eq!(rows(">a\nMBZJXUOK").first_sequence().unwrap().to_string(), "MXXXXXXK");
}

#[test]
fn lengths_and_gaps_tell_a_batch_from_an_alignment() {
    let (alignment, batch) = (Some(Interpretation::Alignment), Some(Interpretation::Batch));
    let cases = [
        (">a\nMKVL\n>b\nMKV\n", batch),
        (">a\nmkvl\n>b\nmkv\n", batch),
        (">a\nMKVL\n>b\nMK-L\n", alignment),
        (">a\nMKVL\n>b\nMKeeIL\n", alignment),
        (">a\nMKVL\n>b\nMKIL\n", None),
        (">a\nMKVL\n>b\nMKVL\n", None),
        (">101\nMKVL\n>101\nMKVL\n", alignment),
        ("#A3M#\n>a\nMKVL\n>b\nMKIL\n", alignment),
        ("#4\t1\n>a\nMKVL\n>b\nMKIL\n", alignment),
        ("MKVL\nMKIL\n", alignment),
    ];
    for (text, expected) in cases {
        assert_eq!(rows(text).interpretation(), expected, "{text:?}");
    }
}

#[test]
fn a_bad_record_fails_alone() {
    let long = "M".repeat(MAX_RESIDUES + 1);
    let text = format!(">long\n{long}\n>good\nMKV\n>gene\nATGGCGTAA\n>cut");
    let outcome = |sequence: contactrules_io::Result<_>| match sequence {
        Ok(sequence) => format!("{sequence}"),
        Err(error) => error.to_string(),
    };
    assert_eq!(
        rows(&text).sequences().map(|record| outcome(record.sequence)).collect::<Vec<_>>(),
        [
            "f:1: row 'long' is over the limit of 5000 residues; split it into domains",
            "MKV",
            "f:5: row 'gene' is DNA or RNA, not protein; translate it first",
            "f:7: row 'cut' has no residues",
        ]
    );
}

#[test]
fn nucleic_acids_are_refused_but_repetitive_proteins_are_not() {
    let message = "f:1: the file holds DNA or RNA, not protein; translate it first";
    assert_eq!(refusal(">a\nATGGCGNNTTAA"), message);
    assert_eq!(refusal(">a\naug-cguaa\n>b\naugccguaa"), message);
    assert_eq!(rows(">silk\nGAGAGAGAGAGS").first_sequence().unwrap().len(), 12);
}

#[test]
fn symbols_that_are_no_residues_are_named_with_their_line() {
    assert_eq!(refusal(">a\nMKV\nL?E"), "f:3: '?' is neither a residue nor a gap");
    assert_eq!(refusal(">a\nMKé"), "f:2: 'é' is neither a residue nor a gap");
    assert_eq!(refusal(">a\nMK*V"), "f:2: a stop ('*') lies inside the sequence");
    assert_eq!(refusal(">a\nMK*\nV"), "f:3: the sequence goes on after the '*' of line 2");
    assert_eq!(refusal(">a\nMKV:LEW"), "f:2: ':' joins several chains; give one chain at a time");
}

#[test]
fn a_first_record_whose_header_is_spoilt_is_not_taken_for_a_title() {
    let text = format!("\x1b[1m>query\n{0}\n>hit\n{0}\n", "MKVLEW".repeat(10));
    assert_eq!(refusal(&text), "f:2: this sequence has no header; a record opens with '>'");
}

#[test]
fn other_files_are_called_what_they_look_like() {
    let cases = [
        ("ATOM      1  CA  GLY A   1       0.000   0.000   0.000\nEND\n", "a PDB structure"),
        ("data_1ABC\n#\nloop_\n", "an mmCIF structure"),
        ("PFRMAT RR\nMKVLEW\n1 6 0 8 0.5\n", "a contact list"),
        ("MKVLEW\n1 6 0 8 0.5\n", "a contact list or a table of numbers"),
        ("HMMER3/f [3.3]\nNAME x\n", "a HMMER model"),
    ];
    for (text, kind) in cases {
        let wanted = "a sequence, an alignment or a profile";
        assert_eq!(refusal(text), format!("f: this looks like {kind}, not {wanted}"));
    }
    assert_eq!(refusal(" \n\n"), "f: the file is empty");
    assert_eq!(refusal(">P1;a\nkinase\nMKV*"), "f:1: this looks like PIR; save it as FASTA");
}

#[test]
fn a_pasted_sequence_with_no_header_is_joined_but_gapless_homologues_are_not() {
    let rows = |text: &str| {
        let mut reader = contactrules_io::TextReader::from_bytes("pasted", text).unwrap();
        let read = contactrules_protein::SequenceFile::read(&mut reader, &contactrules_io::Silent);
        let Ok(contactrules_protein::SequenceFile::Rows(rows)) = read else { panic!("{text}") };
        (rows.count(), rows.first_sequence().unwrap().to_string())
    };
    let whole = "MTYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVD";
    for text in [
        "MTYKLILNGKTLKGETTTEA\r\nVDAATAEKVFKQYANDNGVD\r\n",
        "MTYKLILNGKTLKGETTTEAVDAATAEKVF\nKQYANDNGVD*",
        "        10         20\nMTYKLILNGK TLKGETTTEA\n\n        30         40\nVDAATAEKVF KQYANDNGVD\n",
        "  1 mtyklilngk tlkgetttea vdaataekvf\n 31 kqyandngvd\n",
    ] {
        assert_eq!(rows(text), (1, whole.to_owned()), "{text}");
    }
    assert_eq!(rows(&format!("{whole}\n{}\n", whole.replace(['T', 'K', 'A'], "S"))).0, 2);
    assert_eq!(rows(&format!("{}\n{}\n", "GPP".repeat(20), "GPP".repeat(9))).1.len(), 87);
    // Two proteins, one to a line, are not one chain.
    let two = contactrules_io::TextReader::from_bytes("two", format!("{whole}W\n{whole}\n"));
    let read =
        contactrules_protein::SequenceFile::read(&mut two.unwrap(), &contactrules_io::Silent);
    assert!(
        !matches!(read, Ok(contactrules_protein::SequenceFile::Rows(rows)) if rows.count() == 1)
    );
}
