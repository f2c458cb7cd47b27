//! What kind of thing a node is.

use std::ffi::c_char;

use portico_base::TokenKind;
use portico_il::*;
use portico_preprocess::MacroKind;
use strum::{FromRepr, IntoStaticStr};

use super::Node;
use super::cxx::{argument, argument_kind, form_kind};
use crate::boundary::enumerator_name;
use crate::unit::PorticoUnit;

/// Each comment lists the node's children by role, in order, and after "Links" the roles that lead
/// elsewhere. The hundreds give the family: 1 scopes, 2 entities, 3 declarations and their parts,
/// 4 statements, 5 and 6 expressions, 7 parts of expressions, 8 macros and tokens.
///
/// In C++, every entity also links to its OWNER, and one that is made from a template to that TEMPLATE_OF and
/// its TEMPLATE_ARGUMENTs. The code of a template has the usual kinds, with the flag TEMPLATED.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case", suffix = "\0")]
pub enum PorticoNodeKind {
    /// ITEM: the declarations at file scope. Links: SCOPE, MACRO, OWNED.
    Unit = 1,
    /// Every scope links to DECLARED, INNER_SCOPE and the SCOPE around it. Only those that declare
    /// something, and those around them, exist.
    FileScope = 100,
    /// Of a prototype, or of a definition and its outermost block.
    ParameterScope = 101,
    BlockScope = 102,
    /// Links: ENTITY.
    RecordScope = 103,
    /// Links: ENTITY.
    NamespaceScope = 104,
    /// Links: ENTITY.
    EnumScope = 105,
    TemplateParameterScope = 106,
    /// Its declaration was in error. An entity is what all the declarations of one name add up to. It has
    /// no children, and links to its LATEST declarator and its DEFINITION.
    InvalidEntity = 200,
    /// Links: RESOLVED, OWNER (the function whose body declares it), CLEANUP.
    Variable = 201,
    Parameter = 202,
    /// Links, if it is defined: ARGUMENT (its parameters), LABEL, CODE, and the OWNER of a nested
    /// function. In C++: ARGUMENT always,
    /// MEMBER_INITIALIZER, OVERRIDDEN, INHERITED, and the PATTERN whose body it has instantiated.
    Function = 203,
    Typedef = 204,
    /// Or a class. Links: MEMBER; in C++ also OWNED, BASE, VIRTUAL_BASE, PRIMARY_BASE, CALL_OPERATOR.
    Struct = 205,
    /// Links: MEMBER.
    Union = 206,
    /// Links: OWNER, RESOLVED (its default initialiser). An unnamed bit-field or an anonymous member is one too.
    Field = 207,
    /// Links: MEMBER.
    Enum = 208,
    /// Links: OWNER.
    Enumerator = 209,
    /// Links: OWNER.
    Label = 210,
    /// Links: OWNED, SCOPE.
    Namespace = 211,
    /// Of a class, function, variable or alias. Links: TEMPLATE_PARAMETER, PATTERN, SPECIALIZATION.
    Template = 212,
    /// These three link to their DEFAULT, and the last to its own TEMPLATE_PARAMETERs.
    TypeParameter = 213,
    ValueParameter = 214,
    TemplateTemplateParameter = 215,
    /// SPECIFIERS, DECLARATOR. A function definition is one too.
    Declaration = 300,
    /// CONDITION, MESSAGE.
    StaticAssert = 301,
    /// TEMPLATE.
    FileAsm = 302,
    /// TOKEN. Those that the preprocessor carries out alone, such as `once`, leave no node.
    Pragma = 303,
    /// ATTRIBUTE.
    EmptyDeclaration = 304,
    /// ATTRIBUTE, DECLARATOR (a tag), OPERAND (of `typeof` or `_Atomic`).
    Specifiers = 305,
    /// One declaration of one entity, be it a parameter, a tag or an enumerator. SPECIFIERS (of a
    /// parameter), DERIVATION, ASM_LABEL, ATTRIBUTE, VALUE (a width or an enumerator's value), INITIALIZER,
    /// ITEM (bases and members, enumerators or old-style parameter declarations), INIT (member initialisers), BODY. Links: ENTITY, SCOPE,
    /// PREVIOUS, DECLARED_WITH, RESOLVED.
    Declarator = 306,
    /// SPECIFIERS, DERIVATION.
    TypeName = 307,
    /// A derivation is one step of a declarator; the first is next to the name. ATTRIBUTE.
    ParenDerivation = 308,
    /// ATTRIBUTE.
    PointerDerivation = 309,
    /// VALUE (the length), ATTRIBUTE.
    ArrayDerivation = 310,
    /// ITEM (declarators before a `;`, in GNU C), DECLARATOR (the parameters), ATTRIBUTE. Links: SCOPE.
    FunctionDerivation = 311,
    /// OPERAND: expressions, type names and identifiers, or if the attribute is unknown, the tokens between
    /// its parentheses.
    GnuAttribute = 312,
    /// `[[name]]`. OPERAND, as above.
    StandardAttribute = 313,
    /// OPERAND.
    Alignas = 314,
    /// One body of a namespace. ITEM. Links: ENTITY.
    NamespaceDefinition = 315,
    /// `extern "C"` or `extern "C++"`. ITEM.
    LinkageSpecification = 316,
    /// `template<...>`. OPERAND (the parameters, as entities), ITEM.
    TemplateDeclaration = 317,
    /// Links: ENTITY.
    ExplicitInstantiation = 318,
    /// Links: TEMPLATE_ARGUMENT, SCOPE (a namespace that qualifies the name).
    UsingDeclaration = 319,
    /// Links: ENTITY.
    UsingDirective = 320,
    /// Links: ENTITY.
    NamespaceAlias = 321,
    /// `public:` and its kin.
    AccessLabel = 322,
    /// Variables that the language makes: a structured binding's object and names, or those of a range `for`.
    /// ITEM (as entities, each with its RESOLVED as a VALUE after it).
    Variables = 323,
    /// ATTRIBUTE.
    ReferenceDerivation = 324,
    /// ATTRIBUTE.
    MemberPointerDerivation = 325,
    /// What follows the parameters of the function derivation before it. ATTRIBUTE.
    FunctionTail = 326,
    /// A direct base. Links: ENTITY (its class), OWNER.
    Base = 327,
    /// VALUE. Links: ENTITY (a base, or the fields that lead to a member; none if it delegates).
    MemberInitializer = 328,
    /// `using enum`. Links: ENTITY.
    UsingEnum = 329,
    InvalidStmt = 400,
    EmptyStmt = 401,
    /// VALUE.
    ExprStmt = 402,
    /// ITEM.
    DeclarationStmt = 403,
    /// ITEM. Links: SCOPE.
    BlockStmt = 404,
    /// CONDITION, THEN, ELSE.
    IfStmt = 405,
    /// CONDITION, BODY.
    WhileStmt = 406,
    /// BODY, CONDITION.
    DoStmt = 407,
    /// INIT, CONDITION, STEP, BODY.
    ForStmt = 408,
    /// VALUE, BODY.
    SwitchStmt = 409,
    /// VALUE (two for a range), BODY. Directly in a block, a label is an item of its own with no BODY.
    CaseStmt = 410,
    /// BODY.
    DefaultStmt = 411,
    /// BODY. Links: LABEL.
    LabelStmt = 412,
    /// `__label__`. Links: LABEL.
    LocalLabelsStmt = 413,
    /// Links: LABEL.
    GotoStmt = 414,
    /// VALUE.
    ComputedGotoStmt = 415,
    BreakStmt = 416,
    ContinueStmt = 417,
    /// VALUE.
    ReturnStmt = 418,
    /// TEMPLATE, OUTPUT, INPUT, CLOBBER. Links: LABEL.
    AsmStmt = 419,
    /// ATTRIBUTE, BODY.
    AttributedStmt = 420,
    /// CONSTRAINT, VALUE.
    AsmOperand = 421,
    /// An `if`, `switch`, `while` or `for` whose parentheses declare. INIT, CONDITION (a declaration), BODY (the
    /// statement itself).
    HeadedStmt = 422,
    /// BODY: the block that it stands for. In a template: INIT (the variable), VALUE (the range), BODY.
    RangeForStmt = 423,
    /// BODY, ITEM (handlers).
    TryStmt = 424,
    /// VALUE (its variable's initialiser), BODY. Links: ENTITY (the variable).
    Handler = 425,
    /// `co_return`. Its `INIT` is an operand of type void, and its `VALUE` the call of `return_value` or `return_void`.
    /// In a template it has only its `OPERAND`.
    CoReturnStmt = 446,
    InvalidExpr = 500,
    /// Or `true` or `false`. `portico_evaluate` gives the value of any constant.
    IntegerExpr = 501,
    CharacterExpr = 502,
    FloatExpr = 503,
    /// OPERAND.
    ImaginaryExpr = 504,
    /// TOKEN: the literals that were joined.
    StringExpr = 505,
    /// `__func__` and its GNU spellings.
    FunctionNameExpr = 506,
    NullptrExpr = 507,
    /// Links: ENTITY. In a template, or before an overload is chosen: CANDIDATE, TEMPLATE_ARGUMENT, SCOPE.
    NameExpr = 508,
    /// Links: LABEL.
    LabelAddressExpr = 509,
    /// OPERAND.
    ParenExpr = 510,
    /// An implicit conversion. OPERAND.
    ConversionExpr = 511,
    /// TYPE_NAME, OPERAND.
    CastExpr = 512,
    /// OPERAND. `++` and `--` are among these.
    UnaryExpr = 513,
    /// OPERAND, twice.
    BinaryExpr = 514,
    /// OPERAND, twice.
    AssignExpr = 515,
    /// OPERAND, twice.
    CompoundAssignExpr = 516,
    /// CONDITION, THEN (but not in `a ?: b`), ELSE.
    ConditionalExpr = 517,
    /// CALLEE, OPERAND.
    CallExpr = 518,
    /// OPERAND, twice.
    IndexExpr = 519,
    /// OPERAND. Links: ENTITY. An anonymous member on the way has an implicit one.
    MemberExpr = 520,
    /// OPERAND: an expression or a type name.
    SizeofExpr = 521,
    /// OPERAND.
    AlignofExpr = 522,
    /// `__alignof__`. OPERAND.
    PreferredAlignofExpr = 523,
    /// TYPE_NAME, DESIGNATOR.
    OffsetofExpr = 524,
    /// TYPE_NAME, twice.
    TypesCompatibleExpr = 525,
    /// OPERAND, ATTRIBUTE.
    HasAttributeExpr = 526,
    /// OPERAND, ITEM (associations). Links: CHOSEN.
    GenericExpr = 527,
    /// `__builtin_choose_expr`. CONDITION, THEN, ELSE. Links: CHOSEN.
    ChooseExpr = 528,
    /// A call that the front end answers, as `__builtin_LINE()`. INITIALIZER (the call). Links: RESOLVED.
    AnsweredExpr = 529,
    /// TYPE_NAME, INITIALIZER. Links: ENTITY, RESOLVED.
    CompoundLiteralExpr = 530,
    /// `({ ... })`. BODY.
    StatementExpr = 531,
    /// OPERAND, TYPE_NAME.
    VaArgExpr = 532,
    /// OPERAND, TYPE_NAME.
    ConvertVectorExpr = 533,
    /// An initialiser list as written, with no conversions. ITEM.
    BracesExpr = 534,
    /// What an initialiser list comes to; all that it leaves out is zero. VALUE (one for the whole, of
    /// which parts are then replaced), OPERAND (for bases), ITEM (elements in rising order).
    AggregateExpr = 535,
    /// What `{}` comes to for a scalar.
    ZeroExpr = 536,
    ThisExpr = 537,
    /// OPERAND: the object, then the arguments. Links: ENTITY.
    MemberCallExpr = 538,
    /// CALLEE (a pointer to a member function), OPERAND: the object, then the arguments.
    MemberPointerCallExpr = 539,
    /// `.*` or `->*`. OPERAND, twice.
    MemberPointerExpr = 540,
    /// `&C::member`. Links: ENTITY.
    MemberAddressExpr = 541,
    /// Initialises an object, or each element of an array. OPERAND. Links: ENTITY (the constructor).
    ConstructExpr = 542,
    /// Passes an inheriting constructor's parameters to that of the base. Links: ENTITY.
    InheritedConstructExpr = 543,
    /// A temporary. VALUE. Links: OWNER (the variable that extends its life).
    TemporaryExpr = 544,
    /// A cast of C++, named "static_cast" and so on, "()" in C's form or "T()" in a function's. OPERAND, which holds
    /// the conversions.
    NamedCastExpr = 545,
    /// Links: ENTITY (the field), RESOLVED.
    DefaultInitializerExpr = 546,
    /// Evaluates VALUE for each index of `portico_node_range`.
    ArrayLoopExpr = 547,
    /// The index of an enclosing array loop: the innermost if `portico_node_range` gives 0, and so on outwards.
    LoopIndexExpr = 548,
    /// OPERAND (the placement), VALUE (the length), INITIALIZER, STEP (initialises each remaining element). Links:
    /// ENTITY (the allocator), DEALLOCATOR. In a template, all its children are OPERANDs.
    NewExpr = 549,
    /// OPERAND. Links: DEALLOCATOR.
    DeleteExpr = 550,
    /// OPERAND, unless it throws again.
    ThrowExpr = 551,
    /// The exception, in a handler's initialiser.
    CaughtExpr = 552,
    /// OPERAND, if it is evaluated or in a template.
    TypeidExpr = 553,
    /// VALUE (the aggregate of its captures), BODY. Links: ENTITY (the closure's class), CALL_OPERATOR.
    LambdaExpr = 554,
    /// OPERAND.
    NoexceptExpr = 555,
    /// `sizeof...`. Links: TEMPLATE_ARGUMENT.
    PackSizeExpr = 556,
    /// A type trait, by its name. Links: TEMPLATE_ARGUMENT.
    TraitExpr = 557,
    /// A template parameter that is a value. See `portico_node_dependence`.
    ParameterExpr = 558,
    /// A pack whose elements are known. Links: TEMPLATE_ARGUMENT.
    PackExpr = 559,
    /// `operand...`. OPERAND.
    ExpansionExpr = 560,
    /// OPERAND, once or twice.
    FoldExpr = 561,
    /// A list in parentheses, as written. OPERAND.
    ParenListExpr = 562,
    /// A list in braces, as written in C++. OPERAND.
    BraceListExpr = 563,
    /// `.name = value` or `[index] = value` in such a list. OPERAND: any index, then the value.
    DesignatedExpr = 564,
    /// Children: OPERAND, its requirements. Links: ARGUMENT, its parameters. Once it is answered in an instance, it has
    /// no requirements.
    RequiresExpr = 565,
    /// Children: OPERAND.
    SimpleRequirement = 566,
    /// See `portico_node_named_type`.
    TypeRequirement = 567,
    /// Children: OPERAND. Links: ENTITY and TEMPLATE_ARGUMENT, for a concept after `->`. It may have the flag NO_THROW.
    CompoundRequirement = 568,
    /// Children: OPERAND.
    NestedRequirement = 569,
    /// `co_await`, or a coroutine's initial or final suspension. Its `OPERAND` is the awaiter, and `CONDITION`, `ELSE`
    /// and `VALUE` call `await_ready`, `await_suspend` and `await_resume`. In a template it has only its `OPERAND`.
    AwaitExpr = 590,
    /// `co_yield`, with the same relatives.
    YieldExpr = 591,
    /// Stands for the awaiter in those calls.
    AwaiterExpr = 592,
    /// TYPE_NAME (but not for `default`), VALUE.
    Association = 700,
    /// DESIGNATOR, VALUE.
    InitItem = 701,
    /// Links, in `offsetof`: ENTITY.
    FieldDesignator = 702,
    /// VALUE (two for a range).
    IndexDesignator = 703,
    /// VALUE, which is evaluated once for all the indices of `portico_node_range`.
    Element = 704,
    /// Arguments of templates are canonical, and are shared by all that use them.
    TypeArgument = 705,
    /// `portico_evaluate` gives its value.
    IntegerArgument = 706,
    /// A pointer, reference or pointer to member. Links: ENTITY, unless it is null.
    AddressArgument = 707,
    /// Links: ENTITY, unless it depends on a parameter.
    TemplateArgument = 708,
    /// One that depends on a parameter. Links: RESOLVED.
    ExprArgument = 709,
    /// Links: TEMPLATE_ARGUMENT.
    PackArgument = 710,
    /// A floating value. Its name is the bits of its type's format, in hexadecimal.
    FloatArgument = 711,
    /// The value of a class or array. Links: TEMPLATE_ARGUMENT, its bases and members or its elements; for a union, the
    /// address of its active member and then the value of that.
    ObjectArgument = 712,
    /// A pointer or reference into a variable. Its arguments are the variable and then each member, base and index on the way; a null
    /// one at the end goes past the object.
    SubobjectArgument = 713,
    /// TOKEN.
    ObjectMacro = 800,
    /// OPERAND (the parameters), TOKEN.
    FunctionMacro = 801,
    /// Computed by the preprocessor, as `__LINE__` is.
    BuiltinMacro = 802,
    /// Or a keyword.
    IdentifierToken = 803,
    NumberToken = 804,
    CharacterToken = 805,
    StringToken = 806,
    PunctuatorToken = 807,
    StrayToken = 808,
}

/// The name of a `PorticoNodeKind` in lower case, such as "call_expr"; null if there is no such kind.
/// The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_node_kind_name(kind: u32) -> *const c_char {
    enumerator_name(PorticoNodeKind::from_repr(kind as usize))
}

use PorticoNodeKind as K;

impl PorticoUnit {
    pub(super) fn node_kind(&self, node: Node) -> PorticoNodeKind {
        let il = self.il();
        let attribute_kind = |attribute: Attribute| match attribute.syntax {
            AttributeSyntax::Gnu => K::GnuAttribute,
            AttributeSyntax::Standard => K::StandardAttribute,
            AttributeSyntax::Alignas => K::Alignas,
        };
        match node {
            Node::Unit => K::Unit,
            Node::Scope(id) => match il[id].kind {
                ScopeKind::File => K::FileScope,
                ScopeKind::Parameters | ScopeKind::Function(_) => K::ParameterScope,
                ScopeKind::Block => K::BlockScope,
                ScopeKind::Record(_) => K::RecordScope,
                ScopeKind::Namespace(_) => K::NamespaceScope,
                ScopeKind::Enum(_) => K::EnumScope,
                ScopeKind::TemplateParameters => K::TemplateParameterScope,
            },
            Node::Entity(entity) => entity_kind(il, entity),
            Node::Label(_) => K::Label,
            Node::Declaration(id) => match il[id].kind {
                DeclarationKind::Simple { .. } => K::Declaration,
                DeclarationKind::StaticAssert { .. } => K::StaticAssert,
                DeclarationKind::Asm(_) => K::FileAsm,
                DeclarationKind::Pragma(_) => K::Pragma,
                DeclarationKind::Empty(_) => K::EmptyDeclaration,
                DeclarationKind::Namespace { .. } => K::NamespaceDefinition,
                DeclarationKind::Linkage { .. } => K::LinkageSpecification,
                DeclarationKind::Template { .. } => K::TemplateDeclaration,
                DeclarationKind::Instantiation { .. } => K::ExplicitInstantiation,
                DeclarationKind::Using(_) => K::UsingDeclaration,
                DeclarationKind::UsingEnum(_) => K::UsingEnum,
                DeclarationKind::UsingNamespace(_) => K::UsingDirective,
                DeclarationKind::NamespaceAlias { .. } => K::NamespaceAlias,
                DeclarationKind::Access(_) => K::AccessLabel,
                DeclarationKind::Variables(_) => K::Variables,
            },
            Node::Decl(_) => K::Declarator,
            Node::Specifiers(_) => K::Specifiers,
            Node::TypeName(_) => K::TypeName,
            Node::Derivation(at) => match il.derivations.as_slice()[at].kind {
                DerivationKind::Parentheses => K::ParenDerivation,
                DerivationKind::Pointer(_) => K::PointerDerivation,
                DerivationKind::Array { .. } => K::ArrayDerivation,
                DerivationKind::Function { .. } => K::FunctionDerivation,
                DerivationKind::Reference { .. } => K::ReferenceDerivation,
                DerivationKind::MemberPointer { .. } => K::MemberPointerDerivation,
                DerivationKind::FunctionTail { .. } => K::FunctionTail,
            },
            Node::Attribute(at) => attribute_kind(il.attributes.as_slice()[at]),
            Node::QueriedAttribute(id) => attribute_kind(il[id].attribute),
            Node::Stmt(id) => stmt_kind(il, il[id].kind),
            Node::AsmOperand(_) => K::AsmOperand,
            Node::Expr(id) => expr_kind(il, il[id].kind),
            Node::Association(_) => K::Association,
            Node::Designator(at) => match il.designators.as_slice()[at] {
                Designator::Name(..) | Designator::Field(_) => K::FieldDesignator,
                Designator::Index(_) | Designator::Range(..) => K::IndexDesignator,
            },
            Node::InitItem(_) => K::InitItem,
            Node::Element(_) => K::Element,
            Node::Base(..) => K::Base,
            Node::MemberInit(_) => K::MemberInitializer,
            Node::Handler(_) => K::Handler,
            Node::Argument(..) | Node::DefaultArgument(_) => {
                argument_kind(argument(il, node).expect("it is one"))
            }
            Node::Macro(id) => match self.macros().all()[id].kind {
                MacroKind::Object => K::ObjectMacro,
                MacroKind::Function | MacroKind::Variadic => K::FunctionMacro,
                MacroKind::Builtin => K::BuiltinMacro,
            },
            Node::AttributeWord(_) | Node::Token(_) | Node::MacroParameter(..) | Node::MacroToken(..) => {
                match self.token(node).map(|token| token.kind) {
                    None | Some(TokenKind::Identifier | TokenKind::Keyword(_)) => K::IdentifierToken,
                    Some(TokenKind::Number) => K::NumberToken,
                    Some(TokenKind::Character) => K::CharacterToken,
                    Some(TokenKind::String) => K::StringToken,
                    Some(TokenKind::Stray) => K::StrayToken,
                    Some(_) => K::PunctuatorToken,
                }
            }
        }
    }
}

fn entity_kind(il: &Unit, entity: Entity) -> K {
    match entity {
        Entity::Error => K::InvalidEntity,
        Entity::Variable(id) if il[id].kind == VariableKind::Parameter => K::Parameter,
        Entity::Variable(_) => K::Variable,
        Entity::Function(_) => K::Function,
        Entity::Typedef(_) => K::Typedef,
        Entity::Record(id) if il[id].kind == TagKind::Union => K::Union,
        Entity::Record(_) => K::Struct,
        Entity::Field(_) => K::Field,
        Entity::Enum(_) => K::Enum,
        Entity::Enumerator(_) => K::Enumerator,
        Entity::Namespace(_) => K::Namespace,
        Entity::Template(_) => K::Template,
        Entity::TemplateParameter(id) => match il[id].kind {
            TemplateParameterKind::Type => K::TypeParameter,
            TemplateParameterKind::Value(_) => K::ValueParameter,
            TemplateParameterKind::Template(_) => K::TemplateTemplateParameter,
        },
    }
}

fn stmt_kind(il: &Unit, kind: StmtKind) -> K {
    use StmtKind as S;
    match kind {
        S::Error => K::InvalidStmt,
        S::Empty => K::EmptyStmt,
        S::Expr(_) => K::ExprStmt,
        S::Declaration(_) => K::DeclarationStmt,
        S::Block { .. } => K::BlockStmt,
        S::If { .. } | S::ConstantIf { .. } => K::IfStmt,
        S::While { .. } => K::WhileStmt,
        S::DoWhile { .. } => K::DoStmt,
        S::For { .. } => K::ForStmt,
        S::Switch { .. } => K::SwitchStmt,
        S::Case { case, .. } if matches!(il[case], Case::Default) => K::DefaultStmt,
        S::Case { .. } => K::CaseStmt,
        S::Label { .. } => K::LabelStmt,
        S::LocalLabels(_) => K::LocalLabelsStmt,
        S::Goto(_) => K::GotoStmt,
        S::ComputedGoto(_) => K::ComputedGotoStmt,
        S::Break => K::BreakStmt,
        S::Continue => K::ContinueStmt,
        S::Return(_) => K::ReturnStmt,
        S::CoReturn { .. } => K::CoReturnStmt,
        S::Asm(_) => K::AsmStmt,
        S::Attributed { .. } => K::AttributedStmt,
        S::Headed { .. } => K::HeadedStmt,
        S::RangeFor { .. } | S::RangeForPattern { .. } => K::RangeForStmt,
        S::Try { .. } => K::TryStmt,
    }
}

fn expr_kind(il: &Unit, kind: ExprKind) -> K {
    use ExprKind as E;
    match kind {
        E::Error => K::InvalidExpr,
        E::Integer { .. } | E::BigInteger { .. } => K::IntegerExpr,
        E::Character { .. } => K::CharacterExpr,
        E::Float { .. } => K::FloatExpr,
        E::Imaginary(_) => K::ImaginaryExpr,
        E::String(_) => K::StringExpr,
        E::FunctionName { .. } => K::FunctionNameExpr,
        E::NullPtr => K::NullptrExpr,
        E::Variable(_) | E::Function(_) | E::Enumerator(_) => K::NameExpr,
        E::LabelAddress(_) => K::LabelAddressExpr,
        E::Paren(_) => K::ParenExpr,
        E::Convert { .. } => K::ConversionExpr,
        E::Cast { .. } => K::CastExpr,
        E::Unary { .. } | E::Step { .. } => K::UnaryExpr,
        E::Binary { .. } => K::BinaryExpr,
        E::Assign { .. } => K::AssignExpr,
        E::CompoundAssign { .. } => K::CompoundAssignExpr,
        E::Conditional { .. } | E::OrElse { .. } => K::ConditionalExpr,
        E::Call { .. } => K::CallExpr,
        E::Index { .. } => K::IndexExpr,
        E::Member { .. } => K::MemberExpr,
        E::Measure { what: Measure::Size, .. } => K::SizeofExpr,
        E::Measure { what: Measure::Align, .. } => K::AlignofExpr,
        E::Measure { what: Measure::PreferredAlign, .. } => K::PreferredAlignofExpr,
        E::Offsetof { .. } => K::OffsetofExpr,
        E::TypesCompatible { .. } => K::TypesCompatibleExpr,
        E::HasAttribute { .. } => K::HasAttributeExpr,
        E::Generic { .. } => K::GenericExpr,
        E::Choose { .. } => K::ChooseExpr,
        E::Answered { .. } => K::AnsweredExpr,
        E::CompoundLiteral { .. } => K::CompoundLiteralExpr,
        E::Statements(_) => K::StatementExpr,
        E::VaArg { .. } => K::VaArgExpr,
        E::ConvertVector { .. } => K::ConvertVectorExpr,
        E::Braces(_) => K::BracesExpr,
        E::Aggregate(_) => K::AggregateExpr,
        E::Zero => K::ZeroExpr,
        E::This => K::ThisExpr,
        E::MemberCall { .. } => K::MemberCallExpr,
        E::MemberPointerCall { .. } => K::MemberPointerCallExpr,
        E::MemberPointerAccess { .. } => K::MemberPointerExpr,
        E::MemberAddress(_) => K::MemberAddressExpr,
        E::Construct { .. } => K::ConstructExpr,
        E::InheritedConstruct(_) => K::InheritedConstructExpr,
        E::Materialize { .. } => K::TemporaryExpr,
        E::NamedCast { .. } => K::NamedCastExpr,
        E::DefaultMemberInit(_) => K::DefaultInitializerExpr,
        E::ArrayLoop { .. } => K::ArrayLoopExpr,
        E::LoopIndex(_) => K::LoopIndexExpr,
        E::New(_) => K::NewExpr,
        E::Delete(_) => K::DeleteExpr,
        E::Throw(_) => K::ThrowExpr,
        E::Caught => K::CaughtExpr,
        E::Await(id) if il[id].kind == AwaitKind::Yield => K::YieldExpr,
        E::Await(_) => K::AwaitExpr,
        E::Awaiter => K::AwaiterExpr,
        E::Typeid { .. } => K::TypeidExpr,
        E::Lambda { .. } => K::LambdaExpr,
        E::Query { written: id, .. } | E::Pattern(id) | E::Unresolved(id) => form_kind(il[id].form),
    }
}
