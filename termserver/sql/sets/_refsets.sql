-- Those of these codes (null: any) that are refsets with members. A lone code is an error if it is no refset, or
-- if its members are not concepts, since an empty set would pass for its answer.
create or replace function _refsets(release integer, codes text[])
returns text[]
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    refsets text[];
begin
    if codes is null then
        return array(select distinct m.refset_code from stored_member m where m.release_id = release);
    end if;
    refsets := array(
        select wanted.code
        from unnest(codes) as wanted (code)
        where exists (select from stored_member m where m.release_id = release and m.refset_code = wanted.code)
    );
    if cardinality(codes) = 1 and (
        _dialect_tags(release, codes) <> '{}'
        or refsets <> '{}' and not exists (
            select from stored_member m
            where m.release_id = release and m.refset_code = codes[1] and m.concept_id + 0 is not null)
    ) then
        raise invalid_parameter_value using message = format(
            'The members of the reference set %s are not concepts, so they cannot be selected.', codes[1]);
    elsif cardinality(codes) = 1 and refsets = '{}' and not exists (
        select from stored_concept c
        where c.release_id = release and c.code = codes[1] and c.id <@ _subtrees(release, array(
            select top.id from stored_concept top
            where top.release_id = release and top.code = '900000000000455006'))  -- Reference set.
    ) then
        raise no_data_found using message = format(
            '%s has no refset %L.', _release_label(release), left(codes[1], 100));
    end if;
    return refsets;
end
$$;
