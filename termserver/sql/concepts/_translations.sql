-- The active map rows of these concepts, in the order that their rules are to be tried.
create or replace function _translations(release integer, ids integer[], refset text, relation text)
returns setof _translation_row
language plpgsql stable parallel safe rows 10 as $$
begin
    if refset is not null and not exists (
        select from stored_member m
        where m.release_id = release and m.refset_code = refset collate "C" and m.kind = 'map'
    ) then
        raise no_data_found using message = format(
            '%s has no map refset %L. Leave it out to see every map.', _release_label(release), refset);
    end if;
    return query
    select c.code, c.name, m.target, m.refset_code, _name(release, m.refset_code),
           (m.fields ->> 'mapGroup')::integer as map_group,
           (m.fields ->> 'mapPriority')::integer as map_priority,
           m.fields ->> 'mapRule', m.fields ->> 'mapAdvice', relation
    from stored_member m
    join stored_concept c on c.release_id = release and c.id = m.concept_id
    where m.release_id = release and m.concept_id = any (ids) and m.active and m.kind = 'map'
      and (refset is null or m.refset_code = refset collate "C")
    order by c.code, m.refset_code, map_group, map_priority, m.target;
end
$$;
