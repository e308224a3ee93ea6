-- The active concepts that a map sends to a target code. Maps are one-way and conditional, so these are
-- candidates, and none is the target's equivalent.
create or replace function reverse_lookup(target text, refset text default null, terminology text default null)
returns setof _translation_row
language plpgsql stable parallel safe rows 10 as $$
#variable_conflict use_variable
declare
    release integer := release_id(terminology);
    sources integer[] := array(
        select c.id
        from stored_member m
        join stored_concept c on c.release_id = release and c.id = m.concept_id
        where m.release_id = release and left(m.target, 100) = left(target collate "C", 100) and m.target is not null
          and c.active
    );
begin
    return query
    select t.*
    from _translations(release, sources, refset, 'reverse look-up, not an equivalence') t
    where t.target_code = target collate "C";
end
$$;
