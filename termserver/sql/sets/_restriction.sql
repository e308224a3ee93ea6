-- The concepts of `among` that `within`, `leaves` and `scope` allow between them. Null stands for all.
create or replace function _restriction(
    release integer, within text[], leaves boolean, scope text, among int4multirange default null
)
returns int4multirange
language plpgsql stable parallel safe as $$
declare
    allowed int4multirange;
begin
    if scope is not null then
        select s.concept_ids into allowed from scope_extent s where s.release_id = release and s.name = scope;
        if not found and exists (
            select from scope_definition d join stored_release r using (terminology)
            where r.id = release and d.name = scope
        ) then
            raise invalid_parameter_value using message = format(
                'The ECL of scope %L cannot be evaluated on %s. Redefine it with `termserver scope create --replace`.',
                scope, _release_label(release));
        elsif not found then
            raise no_data_found using message = format(
                '%s has no scope %L. `termserver scope list` shows them.', _release_label(release), scope);
        end if;
    end if;
    if within is not null then
        allowed := _intersection(allowed, _subtrees(
            release, array(select _concept_id(release, code) from unnest(within) as code)));
    end if;
    if leaves then
        allowed := _intersection(allowed, (select r.leaf_ids from stored_release r where r.id = release));
    end if;
    -- The union reads a large stored set into memory once; otherwise each comparison with it would.
    allowed := allowed + '{}';
    return _intersection(allowed, among);
end
$$;
