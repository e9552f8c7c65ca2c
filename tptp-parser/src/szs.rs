//! The SZS ontologies: the words in which provers state a result and name their output.
//!
//! ```
//! use tptp_parser::szs::Status;
//!
//! let status: Status = "ContradictoryAxioms".parse()?;
//! assert!(status.is_success() && status.is_a(Status::Theorem));
//! assert_eq!(status.abbreviation(), "CAX");
//! # Ok::<(), tptp_parser::szs::UnknownWord>(())
//! ```

use std::fmt;
use std::str::FromStr;

use crate::error::harmless;
use crate::source::shorten;

/// A word that is not in the ontology.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord {
    word: String,
    ontology: &'static str,
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is not an SZS {}", self.word, self.ontology)
    }
}

impl std::error::Error for UnknownWord {}

/// Defines an ontology from lines of the form `Word "abbreviation" [parents] "meaning"`.
macro_rules! ontology {
    ($(#[$doc:meta])* $ty:ident $noun:literal: $($word:ident $short:literal [$($parent:ident)*] $meaning:literal)*) => {
        $(#[$doc])*
        ///
        /// It displays as its full name, and parses from that or its abbreviation in any letter case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $ty {
            $(#[doc = concat!("`", $short, "`: ", $meaning, ".")] $word,)*
        }

        impl $ty {
            /// Every value.
            pub const ALL: &[$ty] = &[$($ty::$word),*];

            /// The full name, as in an `SZS` line.
            pub fn name(self) -> &'static str {
                match self { $($ty::$word => stringify!($word),)* }
            }

            /// The three-letter form.
            pub fn abbreviation(self) -> &'static str {
                match self { $($ty::$word => $short,)* }
            }

            /// Whether this is `other`, or a special case of it.
            pub fn is_a(self, other: $ty) -> bool {
                let parents: &[$ty] = match self { $($ty::$word => &[$($ty::$parent),*],)* };
                self == other || parents.iter().any(|parent| parent.is_a(other))
            }
        }

        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $ty {
            type Err = UnknownWord;

            fn from_str(word: &str) -> Result<$ty, UnknownWord> {
                let is_it = |v: &$ty| [v.name(), v.abbreviation()].iter().any(|w| w.eq_ignore_ascii_case(word));
                $ty::ALL.iter().copied().find(is_it)
                    .ok_or_else(|| UnknownWord { word: harmless(&shorten(word)), ontology: $noun })
            }
        }
    };
}

ontology! {
    /// What is known of axioms Ax and a conjecture C, or why nothing is.
    ///
    /// A problem without a conjecture is `Satisfiable` or `Unsatisfiable`: its formulae stand as C, and Ax is
    /// empty. So `Unsatisfiable` is a `CounterTheorem`, not a `Theorem`.
    Status "status":
    Success "SUC" [] "the data was processed with success"
    SemanticSuccess "SSU" [Success] "a relation between Ax and C was established"
    UnsatisfiabilityPreserving "UNP" [SemanticSuccess] "if Ax has no model, C has none"
    SatisfiabilityPreserving "SAP" [SemanticSuccess] "if Ax has a model, C has one"
    EquiSatisfiable "ESA" [UnsatisfiabilityPreserving SatisfiabilityPreserving] "Ax has a model just if C has"
    TautologyPreserving "TAP" [SemanticSuccess] "if Ax is valid, so is C"
    EquiTautologous "ETA" [TautologyPreserving] "Ax is valid just if C is"
    ModelExtending "MEX" [EquiSatisfiable] "the models of C are those of Ax, extended to new symbols"
    Satisfiable "SAT" [EquiSatisfiable] "some model of Ax is a model of C"
    FinitelySatisfiable "FSA" [Satisfiable] "some finite model of Ax is a model of C"
    FiniteTheorem "FTH" [SemanticSuccess] "every finite model of Ax is a model of C"
    Theorem "THM" [SatisfiabilityPreserving TautologyPreserving FiniteTheorem] "every model of Ax is a model of C"
    SatisfiableAxiomsTheorem "STH" [Satisfiable Theorem] "a theorem of axioms that have a model"
    Equivalent "EQV" [SatisfiableAxiomsTheorem] "Ax and C have the same models, and have some"
    TautologousConclusion "TAC" [SatisfiableAxiomsTheorem] "Ax has a model, and C is valid"
    WeakerConclusion "WEC" [SatisfiableAxiomsTheorem] "C has the models of Ax, which has some, and more"
    EquivalentTheorem "ETH" [Equivalent] "Ax and C are equivalent, satisfiable and not valid"
    Tautology "TAU" [Equivalent TautologousConclusion FiniteTautology] "Ax and C are both valid"
    WeakerTautologousConclusion "WTC" [TautologousConclusion WeakerConclusion] "a weaker conclusion that is valid"
    WeakerTheorem "WTH" [WeakerConclusion] "a weaker conclusion that is not valid"
    FiniteTautology "FTT" [FiniteTheorem] "every finite interpretation is a model of Ax and of C"
    CounterUnsatisfiabilityPreserving "CUP" [SemanticSuccess] "if Ax has no model, ~C has none"
    CounterSatisfiabilityPreserving "CSP" [SemanticSuccess] "if Ax has a model, ~C has one"
    EquiCounterSatisfiable "ECS" [CounterUnsatisfiabilityPreserving CounterSatisfiabilityPreserving]
        "Ax has a model just if ~C has"
    CounterTautologyPreserving "CTP" [SemanticSuccess] "if Ax is valid, so is ~C"
    EquiCounterTautologous "ECA" [CounterTautologyPreserving] "Ax is valid just if ~C is"
    CounterModelExtending "CMX" [EquiCounterSatisfiable] "the models of ~C are those of Ax, extended"
    CounterSatisfiable "CSA" [EquiCounterSatisfiable] "some model of Ax is a model of ~C"
    FinitelyCounterSatisfiable "FCS" [CounterSatisfiable] "some finite model of Ax is a model of ~C"
    FiniteCounterTheorem "FCT" [SemanticSuccess] "every finite model of Ax is a model of ~C"
    CounterTheorem "CTH" [CounterSatisfiabilityPreserving CounterTautologyPreserving FiniteCounterTheorem]
        "every model of Ax is a model of ~C"
    SatisfiableAxiomsCounterTheorem "SCT" [CounterSatisfiable CounterTheorem]
        "a counter-theorem of axioms that have a model"
    CounterEquivalent "CEQ" [SatisfiableAxiomsCounterTheorem] "Ax and ~C have the same models, and have some"
    UnsatisfiableConclusion "UNC" [SatisfiableAxiomsCounterTheorem] "Ax has a model, and C has none"
    WeakerCounterConclusion "WCC" [SatisfiableAxiomsCounterTheorem]
        "~C has the models of Ax, which has some, and more"
    EquivalentCounterTheorem "ECT" [CounterEquivalent] "Ax and ~C are equivalent, satisfiable and not valid"
    FinitelyUnsatisfiable "FUN" [FiniteCounterTheorem] "every finite interpretation is a model of Ax and of ~C"
    Unsatisfiable "UNS" [CounterEquivalent UnsatisfiableConclusion FinitelyUnsatisfiable]
        "Ax is valid, and C has no model"
    WeakerUnsatisfiableConclusion "WUC" [UnsatisfiableConclusion WeakerCounterConclusion]
        "a weaker counter-conclusion where C has no model"
    WeakerCounterTheorem "WCT" [WeakerCounterConclusion] "a weaker counter-conclusion where C has a model"
    ContradictoryAxioms "CAX" [Theorem CounterTheorem] "Ax has no model"
    SatisfiableConclusionContradictoryAxioms "SCA" [ContradictoryAxioms] "Ax has no model, and C has one"
    SatisfiableCounterConclusionContradictoryAxioms "SCC" [ContradictoryAxioms] "Ax has no model, and ~C has one"
    TautologousConclusionContradictoryAxioms "TCA" [SatisfiableConclusionContradictoryAxioms]
        "Ax has no model, and C is valid"
    WeakerConclusionContradictoryAxioms "WCA"
        [SatisfiableConclusionContradictoryAxioms SatisfiableCounterConclusionContradictoryAxioms]
        "Ax has no model, and C and ~C each have one"
    UnsatisfiableConclusionContradictoryAxioms "UCA" [SatisfiableCounterConclusionContradictoryAxioms]
        "neither Ax nor C has a model"
    NoConsequence "NOC" [Satisfiable CounterSatisfiable] "C holds in some models of Ax, and fails in others"
    TypeCheckSuccess "TSU" [Success] "the data was type-checked"
    TypeCheckPartial "TCP" [TypeCheckSuccess] "the part that was checked is well typed"
    TypeCheckedComplete "TCC" [TypeCheckSuccess] "all of the data is well typed"
    VerifySuccess "VSU" [Success] "a solution was checked"
    VerifiedGood "VSG" [VerifySuccess] "the solution was checked, and is right"
    VerifiedBad "VSB" [VerifySuccess] "the solution was checked, and is wrong"

    NoSuccess "NOS" [] "the data was not processed with success"
    Open "OPN" [NoSuccess] "no one has ever established a success value"
    Unknown "UNK" [NoSuccess] "no success value is known"
    Assumed "ASS" [NoSuccess] "a success value is taken on trust"
    NotVerified "NVE" [NoSuccess] "the solution was not shown to be right or wrong"
    FailedVerified "FVE" [NotVerified] "an attempt to verify the solution failed"
    Stopped "STP" [Unknown] "the program stopped without a success value"
    Error "ERR" [Stopped] "it stopped on an error"
    OSError "OSE" [Error] "it stopped on an error of the operating system"
    InputError "INE" [Error] "it stopped on an error in its input"
    UsageError "USE" [InputError] "it was called wrongly"
    SyntaxError "SYE" [InputError] "the input breaks the grammar"
    SemanticError "SEE" [InputError] "the input is grammatical, but has no meaning"
    TypeError "TYE" [SemanticError] "the input is ill typed"
    Unsemantic "USM" [SemanticError] "the meaning of the input makes no sense"
    Forced "FOR" [Stopped] "it was stopped from outside"
    User "USR" [Forced] "its user stopped it"
    ResourceOut "RSO" [Forced GaveUp] "a resource ran out"
    Timeout "TMO" [ResourceOut] "time ran out"
    CPUTimeout "CTO" [Timeout] "CPU time ran out"
    WCTimeout "WTO" [Timeout] "wall-clock time ran out"
    MemoryOut "MMO" [ResourceOut] "memory ran out"
    GaveUp "GUP" [Stopped] "it stopped of its own accord"
    Incomplete "INC" [GaveUp] "it gave up because its method is incomplete"
    Incorrect "ICT" [GaveUp] "it found its own answer to be wrong"
    Inappropriate "IAP" [GaveUp NotTried] "it cannot handle this kind of problem"
    InProgress "INP" [Unknown] "it is still running"
    NotTried "NTT" [Unknown] "it has not tried"
    NotTriedYet "NTY" [NotTried] "it has not tried, but may later"
}

impl Status {
    /// Whether this belongs to the success ontology, and not to the no-success one.
    pub fn is_success(self) -> bool {
        self.is_a(Status::Success)
    }
}

ontology! {
    /// What stands between `SZS output start` and `SZS output end`.
    OutputForm "output form":
    Data "Dat" [] "any data"
    LogicalData "LDa" [Data] "any logical data"
    Solution "Sln" [LogicalData] "what justifies a success value"
    Proof "Prf" [Solution] "a proof"
    Derivation "Der" [Proof] "inferences that end in the theorem"
    Refutation "Ref" [Proof] "inferences from Ax and ~C that end in `$false`"
    CNFRefutation "CRf" [Refutation] "a refutation by way of clauses"
    Interpretation "Int" [Solution] "an interpretation"
    Model "Mod" [Interpretation] "an interpretation that satisfies the formulae"
    DomainInterpretation "DIn" [Interpretation] "an interpretation given by a domain and maps"
    DomainModel "DMo" [DomainInterpretation Model] "a model given by a domain and maps"
    FiniteInterpretation "FIn" [DomainInterpretation] "an interpretation with a finite domain"
    FiniteModel "FMo" [FiniteInterpretation DomainModel] "a model with a finite domain"
    InfiniteInterpretation "IIn" [DomainInterpretation] "an interpretation with an infinite domain"
    InfiniteModel "IMo" [InfiniteInterpretation DomainModel] "a model with an infinite domain"
    HerbrandInterpretation "HIn" [Interpretation] "an interpretation over ground terms"
    HerbrandModel "HMo" [HerbrandInterpretation Model] "a model over ground terms"
    FormulaHerbrandInterpretation "FHi" [HerbrandInterpretation] "a Herbrand interpretation given by formulae"
    FormulaHerbrandModel "FHm" [FormulaHerbrandInterpretation HerbrandModel] "a Herbrand model given by formulae"
    SaturationHerbrandInterpretation "SHi" [HerbrandInterpretation] "one given by saturated clauses"
    Saturation "Sat" [SaturationHerbrandInterpretation HerbrandModel] "a saturated set of clauses"
    SaturationHerbrandModel "Sat" [Saturation] "the newer name for a saturation"
    ListOfFormulae "Lof" [Solution] "a list of formulae"
    ListOfTHF "Lth" [ListOfFormulae] "a list of THF formulae"
    ListOfTFF "Ltf" [ListOfFormulae] "a list of TFF formulae"
    ListOfFOF "Lfo" [ListOfFormulae] "a list of FOF formulae"
    ListOfCNF "Lcn" [ListOfFormulae] "a list of clauses"
    NotASolution "NSo" [LogicalData] "data that justifies nothing"
    Assurance "Ass" [NotASolution] "the bare claim of a success value"
    IncompleteProof "IPr" [NotASolution] "a proof with parts missing"
    IncompleteInterpretation "InI" [NotASolution] "an interpretation with parts missing"
    NonLogicalData "NLd" [Data] "data that is not logic"
    Comment "Com" [NonLogicalData] "TPTP comments"
    FreeText "FTx" [NonLogicalData] "any text"
    Verification "Ver" [NonLogicalData] "what a verifier reports"
    None "Non" [] "no output"
}

/// A line of output without the CPU and wall time that StarExec writes before it, as in `0.05/0.12` and a tab.
pub fn without_time_stamp(line: &[u8]) -> &[u8] {
    fn after<'l>(text: &'l [u8], ends: &[u8]) -> Option<&'l [u8]> {
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (digits > 0 && ends.contains(text.get(digits)?)).then(|| &text[digits..])
    }
    let ends: [&[u8]; 3] = [b".", b"/", b"."];
    let fraction = ends.into_iter().try_fold(line, |rest, end| Some(&after(rest, end)?[1..]));
    match fraction.and_then(|rest| after(rest, b" \t\r\n")) {
        // The last line is StarExec's own.
        Some(rest) if rest.trim_ascii() == b"EOF" => &[],
        Some([b' ' | b'\t', rest @ ..] | rest) => rest,
        None => line,
    }
}
