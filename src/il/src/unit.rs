//! A translation unit: every table, indexed by `unit[id]` and `unit[list]`.

use std::any::Any;
use std::ops::{Index, IndexMut};
use std::sync::{Mutex, OnceLock};

use num_bigint::BigUint;
use portico_base::stored::{Space, Store};
use portico_base::{Compilation, Id, List, Pool, Stored, Table, Token};
use portico_target::Target;
use rustc_hash::FxHashMap;

use crate::*;

macro_rules! unit {
    (tables { $($table:ident: $id:ty => $node:ty,)* } pools { $($pool:ident: $item:ty,)* }) => {
        #[derive(Debug, Stored)]
        pub struct Unit {
            pub compilation: Compilation,
            pub target: Target,
            pub types: Types,
            /// The declarations at file scope, in source order.
            pub top_level: Vec<DeclarationId>,
            pub written: WrittenForms,
            /// It has been edited since the verifier last ran.
            #[stored(skip)]
            pub is_unverified: bool,
            /// The C++ variables outside functions that this unit defines, in the order of their initialisation.
            pub initialization_order: Vec<VariableId>,
            pub annotations: Vec<Annotation>,
            /// The bits that the evaluator has found for the initialisers of constants, so that a chain of
            /// constants is not evaluated again for each link.
            #[stored(skip)]
            pub known_values: Mutex<FxHashMap<ExprId, u128>>,
            /// The objects that it has found for C++ variables, in a form that only it knows.
            #[stored(skip)]
            pub constant_objects: OnceLock<Box<dyn Any + Send + Sync>>,
            $(pub $table: Table<$id, $node>,)*
            $(pub $pool: Pool<$item>,)*
        }

        impl Unit {
            pub fn new(compilation: Compilation, target: Target) -> Self {
                let mut unit = Self {
                    compilation,
                    target,
                    types: Types::default(),
                    top_level: Vec::new(),
                    written: WrittenForms::default(),
                    is_unverified: false,
                    initialization_order: Vec::new(),
                    annotations: Vec::new(),
                    known_values: Mutex::default(),
                    constant_objects: OnceLock::new(),
                    $($table: Table::default(),)*
                    $($pool: Pool::default(),)*
                };
                unit.types.keeps_result_qualifiers = unit.compilation.dialect.has(portico_base::Feature::Cxx);
                unit.scopes.push(Scope { kind: ScopeKind::File, parent: None });
                unit
            }

            /// Takes over the nodes of `other`, whose links must be this unit's already, but for the items
            /// of tables that `keeps` refuses.
            #[inline]
            pub fn append(&mut self, other: Self, keeps: &dyn Fn(Space, usize) -> bool) {
                let Self {
                    compilation: _, target: _, types: _, known_values: _, constant_objects: _, is_unverified: _,
                    top_level, written, initialization_order, annotations, $(mut $table,)* $(mut $pool,)*
                } = other;
                self.top_level.extend(top_level);
                self.written.append(written);
                self.initialization_order.extend(initialization_order);
                self.annotations.extend(annotations);
                $(self.$table.take_from(&mut $table, &|index| keeps(Space::of::<$id>(), index));)*
                $(self.$pool.take_from(&mut $pool, &|_| true);)*
            }

            #[inline]
            pub fn stores(&mut self) -> Vec<&mut dyn Store> {
                vec![$(&mut self.$table,)* $(&mut self.$pool,)*]
            }
        }

        $(impl Index<$id> for Unit {
            type Output = $node;

            #[inline]
            fn index(&self, id: $id) -> &$node {
                &self.$table[id]
            }
        }

        impl IndexMut<$id> for Unit {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$table[id]
            }
        })*

        $(impl Index<List<$item>> for Unit {
            type Output = [$item];

            #[inline]
            fn index(&self, list: List<$item>) -> &[$item] {
                &self.$pool[list]
            }
        })*
    };
}

unit! {
    tables {
        scopes: ScopeId => Scope,
        variables: VariableId => Variable,
        functions: FunctionId => Function,
        typedefs: TypedefId => Typedef,
        records: RecordId => Record,
        fields: FieldId => Field,
        enums: EnumId => Enum,
        enumerators: EnumeratorId => Enumerator,
        labels: LabelId => Label,
        declarations: DeclarationId => Declaration,
        decls: DeclId => Decl,
        specifiers: SpecifiersId => Specifiers,
        type_names: TypeNameId => TypeName,
        exprs: ExprId => Expr,
        strings: StringId => StringLiteral,
        floats: FloatId => u128,
        big_ints: BigIntId => BigUint,
        aggregates: AggregateId => Aggregate,
        generics: GenericId => GenericSelection,
        attribute_queries: AttributeQueryId => AttributeQuery,
        stmts: StmtId => Stmt,
        cases: CaseId => Case,
        asms: AsmId => Asm,
        namespaces: NamespaceId => Namespace,
        templates: TemplateId => Template,
        template_parameters: TemplateParameterId => TemplateParameter,
        patterns: PatternId => Pattern,
        news: NewId => New,
        deletes: DeleteId => Delete,
        coroutines: CoroutineId => Coroutine,
        awaits: AwaitId => Await,
        written_exprs: WrittenExprId => WrittenExpr,
    }
    pools {
        variable_lists: VariableId,
        field_lists: FieldId,
        enumerator_lists: EnumeratorId,
        label_lists: LabelId,
        declaration_lists: DeclarationId,
        decl_lists: DeclId,
        expr_lists: ExprId,
        stmt_lists: StmtId,
        case_lists: CaseId,
        derivations: Derivation,
        attributes: Attribute,
        attribute_arguments: AttributeArgument,
        associations: Association,
        designators: Designator,
        init_items: InitItem,
        elements: Element,
        asm_operands: AsmOperand,
        entity_lists: Entity,
        template_parameter_lists: TemplateParameterId,
        member_inits: MemberInit,
        handlers: Handler,
        written_expr_lists: WrittenExprId,
        written_arguments: WrittenArgument,
        name_parts: NamePart,
        mentions: Mention,
        tokens: Token,
        narrow_units: u8,
        wide_units: u32,
    }
}

impl Unit {
    pub fn file_scope(&self) -> ScopeId {
        ScopeId::from_index(0)
    }
}
