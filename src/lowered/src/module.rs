//! The tables of one translation unit, and the shortest ways to add to them.

use portico_base::{Lexicon, List, Pool, Symbol, Table, define_ids};
use portico_target::{FloatKind, IntKind, Target};
use rustc_hash::FxHashMap;

use crate::{
    AliasClass, Asm, AsmLabel, AsmOperand, Call, Case, DebugArgument, DebugMember, DebugMethod, DebugType,
    Enumerator, Expr, ExprKind, Field, Function, Global, GlobalKind, Handler, Label, Local, Location,
    PieceKind, Place, PlaceKind, Record, Signature, Stmt, StmtKind, Type, TypeKind,
};

define_ids! {
    pub struct TypeId;
    pub struct RecordId;
    pub struct SignatureId;
    pub struct AliasId;
    pub struct GlobalId;
    pub struct LocalId;
    pub struct LabelId;
    pub struct PlaceId;
    pub struct ExprId;
    pub struct CallId;
    pub struct StmtId;
    pub struct AsmId;
    pub struct LocationId;
    pub struct DebugTypeId;
}

/// What a debugger is told the source is, and whose personality routine unwinds its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
}

impl Language {
    pub fn personality(self) -> &'static std::ffi::CStr {
        match self {
            Self::C => c"__gcc_personality_v0",
            Self::Cxx => c"__gxx_personality_v0",
        }
    }
}

/// An `asm` at file scope.
#[derive(Clone, Copy, Debug)]
pub struct TopLevelAsm {
    pub text: Symbol,
    pub location: Option<LocationId>,
}

macro_rules! module {
    (tables { $($table:ident: $id:ty => $node:ty,)* } pools { $($pool:ident: $item:ty,)* }) => {
        /// Any id or list indexes the module itself: `module[expr]`, `module[call.arguments]`.
        #[derive(Debug)]
        pub struct Module {
            pub target: Target,
            /// Every [`Symbol`] in the module is one of these, not one of the front end's.
            pub names: Lexicon,
            /// The name of the main source file.
            pub source_name: Symbol,
            pub language: Language,
            pub top_level_asm: Vec<TopLevelAsm>,
            $(pub $table: Table<$id, $node>,)*
            $(pub $pool: Pool<$item>,)*
            types: Table<TypeId, Type>,
            type_ids: FxHashMap<Type, TypeId>,
        }

        impl Module {
            pub fn new(target: Target, source_name: &[u8]) -> Self {
                let mut names = Lexicon::default();
                Self {
                    target,
                    source_name: names.intern(source_name),
                    names,
                    language: Language::C,
                    top_level_asm: Vec::new(),
                    $($table: Table::default(),)*
                    $($pool: Pool::default(),)*
                    types: Table::default(),
                    type_ids: FxHashMap::default(),
                }
            }
        }

        $(impl std::ops::Index<$id> for Module {
            type Output = $node;

            #[inline]
            fn index(&self, id: $id) -> &$node {
                &self.$table[id]
            }
        }

        impl std::ops::IndexMut<$id> for Module {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$table[id]
            }
        })*

        $(impl std::ops::Index<List<$item>> for Module {
            type Output = [$item];

            #[inline]
            fn index(&self, list: List<$item>) -> &[$item] {
                &self.$pool[list]
            }
        })*
    };
}

module! {
    tables {
        records: RecordId => Record,
        signatures: SignatureId => Signature,
        alias_classes: AliasId => AliasClass,
        globals: GlobalId => Global,
        locals: LocalId => Local,
        labels: LabelId => Label,
        places: PlaceId => Place,
        exprs: ExprId => Expr,
        calls: CallId => Call,
        stmts: StmtId => Stmt,
        asms: AsmId => Asm,
        locations: LocationId => Location,
        debug_types: DebugTypeId => DebugType,
    }
    pools {
        type_lists: TypeId,
        fields: Field,
        local_lists: LocalId,
        expr_lists: ExprId,
        stmt_lists: StmtId,
        cases: Case,
        handlers: Handler,
        bytes: u8,
        lanes: u32,
        words: u64,
        name_lists: Symbol,
        asm_operands: AsmOperand,
        asm_labels: AsmLabel,
        debug_type_lists: DebugTypeId,
        debug_members: DebugMember,
        debug_methods: DebugMethod,
        debug_arguments: DebugArgument,
        enumerators: Enumerator,
    }
}

impl std::ops::Index<TypeId> for Module {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.types[id]
    }
}

impl Module {
    pub fn types(&self) -> &Table<TypeId, Type> {
        &self.types
    }

    pub fn intern_type(&mut self, kind: TypeKind, size: u64, align: u32) -> TypeId {
        let ty = Type { kind, size, align };
        *self.type_ids.entry(ty).or_insert_with(|| self.types.push(ty))
    }

    pub fn void_type(&mut self) -> TypeId {
        self.intern_type(TypeKind::Void, 0, 1)
    }

    pub fn bool_type(&mut self) -> TypeId {
        self.intern_type(TypeKind::Bool, self.target.bool.size.into(), self.target.bool.align)
    }

    pub fn pointer_type(&mut self) -> TypeId {
        self.intern_type(TypeKind::Pointer, self.target.pointer.size.into(), self.target.pointer.align)
    }

    pub fn int_type(&mut self, kind: IntKind) -> TypeId {
        let storage = self.target.int_storage(kind);
        let kind = TypeKind::Int { bits: self.target.int_bits(kind), signed: self.target.is_signed(kind) };
        self.intern_type(kind, storage.size.into(), storage.align)
    }

    /// `None` where the target lacks the type.
    pub fn float_type(&mut self, kind: FloatKind) -> Option<TypeId> {
        let float = self.target.float_type(kind)?;
        Some(self.intern_type(TypeKind::Float(float.format), float.storage.size.into(), float.storage.align))
    }

    #[inline]
    pub fn add_expr(&mut self, kind: ExprKind, ty: TypeId, location: Option<LocationId>) -> ExprId {
        self.exprs.push(Expr { kind, ty, location })
    }

    #[inline]
    pub fn add_stmt(&mut self, kind: StmtKind, location: Option<LocationId>) -> StmtId {
        self.stmts.push(Stmt { kind, location })
    }

    /// A place that is aligned as its type, not volatile, and overlaps with everything.
    pub fn add_plain_place(&mut self, kind: PlaceKind, ty: TypeId) -> PlaceId {
        self.places.push(Place { kind, ty, align: self[ty].align, is_volatile: false, alias: None })
    }

    /// A scalar constant from its bits. Those beyond the type's width are dropped.
    pub fn add_constant(&mut self, ty: TypeId, bits: u128) -> ExprId {
        let width = self.scalar_bits(ty).expect("constants are scalars");
        let bits = if width < 128 { bits & ((1 << width) - 1) } else { bits };
        let kind = match u64::try_from(bits) {
            Ok(word) => ExprKind::Constant(word),
            Err(_) => ExprKind::WideConstant(self.words.add([bits as u64, (bits >> 64) as u64])),
        };
        self.add_expr(kind, ty, None)
    }

    /// The width of a bool, integer, float or pointer, without padding.
    pub fn scalar_bits(&self, ty: TypeId) -> Option<u32> {
        match self[ty].kind {
            TypeKind::Bool => Some(1),
            TypeKind::Int { bits, .. } => Some(bits),
            TypeKind::Float(format) => Some(format.bits()),
            TypeKind::Pointer => Some(self.target.pointer_bits()),
            _ => None,
        }
    }

    #[inline]
    pub fn kind_of(&self, expr: ExprId) -> TypeKind {
        self[self[expr].ty].kind
    }

    /// The kind of a vector's lanes, or else of the type itself.
    #[inline]
    pub fn lane_kind(&self, ty: TypeId) -> TypeKind {
        match self[ty].kind {
            TypeKind::Vector { element, .. } => self[element].kind,
            kind => kind,
        }
    }

    /// The fields of a record type; none for another type.
    pub fn fields_of(&self, ty: TypeId) -> &[Field] {
        match self[ty].kind {
            TypeKind::Record(record) => &self[self[record].fields],
            _ => &[],
        }
    }

    pub fn function(&self, global: GlobalId) -> Option<&Function> {
        match &self[global].kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn piece_size(&self, piece: PieceKind) -> u64 {
        match piece {
            PieceKind::Bytes(bytes) => bytes.len() as u64,
            PieceKind::Address { .. } | PieceKind::LabelAddress { .. } => self.target.pointer.size.into(),
            PieceKind::LabelDifference { size, .. } => size.into(),
        }
    }
}
