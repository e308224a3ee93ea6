-- The concepts that these association refsets lead from to any of `focus`. Null: every historical association,
-- whether the loader knows its kind or the release lists it under 900000000000522004.
create or replace function _ecl_history(release integer, focus int4multirange, refsets text[])
returns int4multirange
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    targets text[] := _ecl_codes(release, focus);
    kinds text[] := '{}';
begin
    if refsets is null then
        kinds := '{replacement,alternative}';
        refsets := _ecl_codes(release, _subtrees(release, array(
            select c.id from stored_concept c where c.release_id = release and c.code = '900000000000522004')));
    end if;
    return _set(array(
        select m.concept_id
        from unnest(targets) as wanted (code)
        cross join lateral (
            select * from stored_member link
            where link.release_id = release
              and left(link.target, 100) = left(wanted.code, 100) and link.target = wanted.code
            offset 0  -- One index scan for each code.
        ) as m
        where m.active and (m.kind = any (kinds) or m.refset_code = any (refsets))
          and m.kind in ('replacement', 'alternative', 'association')
    ));
end
$$;
