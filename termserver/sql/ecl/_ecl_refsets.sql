-- The refsets that `^` reads: those of these codes (null: any) that have members. A lone refset whose members
-- are not concepts is an error, since an empty set would pass for its answer.
create or replace function _ecl_refsets(release integer, codes text[])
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
            'The members of the reference set %s are not concepts, so `^` cannot select them.', codes[1]);
    end if;
    return refsets;
end
$$;
